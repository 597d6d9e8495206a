-- The rule lua51: the debug library. It reaches only the game's own functions, since the engine's hold what the sandbox
-- took away. A thread has one hook, and that is the watchdog's.
local engine = ...
local type, raw, whole, find = engine.type, engine.debug, engine.whole, string.find
local running = engine.running

local function is_games(work)
	if type(work) ~= "function" then return false end
	local info = raw.getinfo(work, "S")
	return info.what ~= "C" and not find(info.source, "^=%[engine ")
end

-- Calls `work` with a thread, a level in it and the other arguments. It is reached by tail calls, so it adds one level.
local function in_thread(work)
	local function call(thread, level, ...)
		if type(level) ~= "function" then level = whole(level) + (thread == running() and 1 or 0) end
		return work(thread, level, ...)
	end
	return function(thread, ...)
		if type(thread) == "thread" then return call(thread, ...) end
		return call(running(), thread, ...)
	end
end

local debug = { getmetatable = raw.getmetatable, getfenv = getfenv, setfenv = setfenv }
_G.debug = debug

-- What is no number counts as no level.
function debug.traceback(thread, ...)
	local message, level = ...
	if type(thread) ~= "thread" then thread, message, level = running(), thread, message end
	local is_own = thread == running()
	level = tonumber(level) and whole(level) or is_own and 1 or 0
	return (raw.traceback(thread, message, is_own and level + 1 or level))
end

debug.getinfo = in_thread(function(thread, level, what)
	local info = raw.getinfo(thread, level, what)
	if info and info.func ~= level and not is_games(info.func) then info.func = nil end
	return info
end)

-- Lua's own variables, such as a loop's state, have names in brackets.
local function local_at(thread, level, index)
	if thread == running() then level = level + 1 end
	local info = raw.getinfo(thread, level, "f") or error("bad argument #1 (level out of range)", 3)
	if not is_games(info.func) then return nil end
	local name, value = raw.getlocal(thread, level, index)
	if name and find(name, "^%(") then return name, nil, true end
	return name, value
end

debug.getlocal = in_thread(function(thread, level, index)
	local name, value = local_at(thread, level, whole(index))
	return name, value
end)

debug.setlocal = in_thread(function(thread, level, index, value)
	local name, _, is_internal = local_at(thread, level, whole(index))
	return name and not is_internal and raw.setlocal(thread, level, whole(index), value) or nil
end)

-- In Lua 5.1 a function's globals are not one of its upvalues.
local function upvalue_index(work, wanted)
	if not is_games(work) or wanted < 1 then return nil end
	for index = 1, wanted do
		if raw.getupvalue(work, index) == "_ENV" then return wanted + 1 end
	end
	return wanted
end

function debug.getupvalue(work, wanted)
	local index = upvalue_index(work, whole(wanted))
	if index then return raw.getupvalue(work, index) end
end

function debug.setupvalue(work, wanted, value)
	local index = upvalue_index(work, whole(wanted))
	if index then return raw.setupvalue(work, index, value) end
end

function debug.setmetatable(value, metatable)
	engine.without_finalizer(raw.setmetatable, value, metatable)
	return true
end

local registry = {}
function debug.getregistry() return registry end

function debug.gethook() return nil, "", 0 end
function debug.sethook(first, second)
	if type(first) == "function" or type(second) == "function" then
		engine.call("lua:warn", "debug.sethook has no effect: the hook is never called.")
	end
end

-- Not of Lua 5.1: native modules of Defold read and change which script is running, and their stand-ins use these two.
-- A script is known by its `self`. The change lasts until the engine's call returns.
local runners = engine.setmetatable({}, { __mode = "k" })

function debug.getinstance()
	local self = engine.current.self
	if self then runners[self] = engine.current end
	return self
end

local function runner_of(self)
	for _, instance in next, engine.instances do
		if instance.self == self then return instance end
	end
end

function debug.setinstance(self)
	engine.current = runners[self] or runner_of(self) or error("debug.setinstance needs the self of a script.", 2)
	return not engine.current.removed
end
