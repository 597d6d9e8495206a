-- Takes away what reaches outside the game, and brings back the habits of Lua 5.1.
local engine, host, settings = ...
local type, rawget = type, rawget
local debug, raw_load, raw_xpcall, raw_setmetatable = debug, load, xpcall, setmetatable
local floor, ceil, math_type = math.floor, math.ceil, math.type

-- The real ones, for the engine's own files. A game may replace the globals.
engine.setmetatable, engine.type, engine.pcall, engine.debug = raw_setmetatable, type, pcall, debug
engine.format, engine.running = string.format, coroutine.running

-- Whose code is running: a script instance or a system, with its `world`, `entity` and `component`.
engine.current = { world = 1 }

local function refuse(name)
	return function() error(name .. " is not available: a game cannot reach files, the system or the clock.", 2) end
end

local function closed(name, library)
	if settings.has_nil_for_missing then return library end
	return raw_setmetatable(library, { __index = function(_, key) return refuse(name .. "." .. tostring(key)) end })
end

-- Time starts at the date of the launch, and passes with the steps.
io = closed("io", {})
os = closed("os", {
	clock = function() return host.seconds() end,
	time = function(date) return floor(date and host.time(date) or host.now()) end,
	date = function(format, time) return host.date(format or "%c", time or host.now()) end,
	difftime = function(later, earlier) return later - earlier end,
})
socket = closed("socket", { gettime = function() return host.now() end })
_G.debug = closed("debug", { traceback = debug.traceback })
dofile, loadfile, string.dump, warn = refuse("dofile"), refuse("loadfile"), refuse("string.dump"), nil

function load(chunk, name, _, ...) return raw_load(chunk, name, "t", ...) end
loadstring = load

-- Finalizers, and the handler of the watchdog's own error, run where the watchdog cannot stop them.
function setmetatable(value, metatable)
	if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
		error("__gc is not supported. Clean up in final().", 2)
	end
	return raw_setmetatable(value, metatable)
end

function xpcall(work, handler, ...)
	return raw_xpcall(work, function(problem)
		if host.is_stopping() then return problem end
		return handler(problem)
	end, ...)
end

-- A debugger must find every coroutine to follow it, and needs room on its stack.
engine.threads = raw_setmetatable({}, { __mode = "k" })
local create, wrap = coroutine.create, coroutine.wrap
local function note_thread(thread)
	host.reserve_stack(thread)
	engine.threads[thread] = true
	return thread
end
function coroutine.create(work) return note_thread(create(work)) end
function coroutine.wrap(work)
	local resume = wrap(work)
	note_thread(select(2, debug.getupvalue(resume, 1)))
	return resume
end

local function whole(number)
	if math_type(number) ~= "float" then return number end
	return number >= 0 and floor(number) or ceil(number)
end

local random, randomseed, seed = math.random, math.randomseed, settings.seed
randomseed(seed, 0)
-- A test's date is fixed, so there the seed must still vary a game that reseeds from the date.
function math.randomseed(number)
	local is_exact = number and host.is_reseeding_exact()
	randomseed(is_exact and 0 or seed, (string.unpack("i8", string.pack("d", number or 0))))
end
function math.random(low, high)
	if high then return random(whole(low), whole(high)) end
	if low then return random(whole(low)) end
	return random()
end

local format, WHOLE = string.format, { d = true, i = true, x = true, X = true, o = true, c = true }
function string.format(pattern, ...)
	local values, position = table.pack(...), 0
	for letter in string.gmatch(pattern, "%%[-+ #%d.]*(.)") do
		if letter ~= "%" then position = position + 1 end
		if WHOLE[letter] then values[position] = whole(values[position]) end
	end
	return format(pattern, table.unpack(values, 1, values.n))
end

unpack, string.gfind, math.atan2, math.mod = table.unpack, string.gmatch, math.atan, math.fmod
function math.pow(base, exponent) return base ^ exponent end
function math.log10(x) return math.log(x, 10) end
function math.ldexp(mantissa, exponent) return mantissa * 2.0 ^ exponent end
function math.sinh(x) return (math.exp(x) - math.exp(-x)) / 2 end
function math.cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
function math.tanh(x) return 1 - 2 / (math.exp(2 * x) + 1) end
function table.getn(list) return #list end

function table.maxn(list)
	local highest = 0
	for key in pairs(list) do
		if type(key) == "number" and key > highest then highest = key end
	end
	return highest
end

-- The function at a stack level or as given, and the index of its upvalue that holds its globals.
local function environment_of(target)
	if type(target) ~= "function" then
		target = (debug.getinfo((target or 1) + 2, "f") or error("bad argument #1 (invalid level)", 3)).func
	end
	for index = 1, 255 do
		local name = debug.getupvalue(target, index)
		if name == "_ENV" or not name then return target, name and index end
	end
	return target
end

-- The environments that were given to functions which use no globals.
local unused_environments = raw_setmetatable({}, { __mode = "k" })

function getfenv(target)
	if target == 0 then return _G end
	local found, index = environment_of(target)
	return index and select(2, debug.getupvalue(found, index)) or unused_environments[found] or _G
end

function setfenv(target, environment)
	if target == 0 then error("setfenv(0) is not supported. Give it a function, or the level 1.", 2) end
	local found, index = environment_of(target)
	if index then debug.upvaluejoin(found, index, function() return environment end, 1) end
	if not index then unused_environments[found] = environment end
	return found
end

-- Makes a function's upvalues that hold one table hold another.
function engine.repoint(work, from, to)
	for index = 1, 255 do
		local name, value = debug.getupvalue(work, index)
		if not name then return end
		if rawequal(value, from) then debug.setupvalue(work, index, to) end
	end
end
