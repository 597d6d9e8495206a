-- The rule filesAreSaves: io, and what os does to files. A file that is written is a save. One that is read is a save,
-- or else a file that the game carries.
local engine, host = ...
local type, whole, pcall, concat = engine.type, engine.whole, engine.pcall, table.concat
local File = {}
File.__index = File

-- By handle: `text` and then the pieces of `added` are its contents, and `at` is how many bytes lie before its position.
local states = engine.setmetatable({}, { __mode = "k" })

local function handle_of(state)
	local handle = host.new_userdata()
	engine.without_finalizer(engine.debug.setmetatable, handle, File)
	state.text, state.added, state.at = state.text or "", {}, 0
	states[handle] = state
	return handle
end

local function state_of(handle)
	local state = states[handle] or error("bad argument #1 (FILE* expected, got " .. _G.type(handle) .. ")", 3)
	return state.is_closed and error("attempt to use a closed file", 3) or state
end

local function text_of(state)
	if state.added[1] then state.text, state.added = state.text .. concat(state.added), {} end
	return state.text
end

local function missing(name) return nil, name .. ": No such file or directory", 2 end

local function store(name, text)
	local is_taken, result = pcall(host.write_save, name, text)
	if is_taken and result then return true end
	return nil, name .. ": " .. tostring(is_taken and engine.call("sys.get_save_error") or result), 28
end

local function flush(state)
	if not state.is_changed then return true end
	state.is_changed = false
	if state.name then return store(state.name, text_of(state)) end
	if state.is_log and text_of(state) ~= "" then
		host.log(state.text)
		state.text, state.at = "", 0
	end
	return true
end

-- A file that is never closed is stored all the same, in the next step.
local function note_change(state)
	if state.is_changed then return end
	state.is_changed = true
	if not state.is_awaited then
		state.is_awaited = pcall(engine.call, "timer.delay", 0, false, function()
			state.is_awaited = false
			flush(state)
		end)
	end
end

function File:write(...)
	local state = state_of(self)
	if not state.writes then return nil, "Bad file descriptor", 9 end
	local text = concat({ ... }, "", 1, select("#", ...))
	if state.is_log then
		local lines, rest = (text_of(state) .. text):match("^(.*\n)(.*)$")
		for line in (lines or ""):gmatch("(.-)\n") do host.log(line) end
		state.text = rest or state.text .. text
	elseif state.appends or state.at == state.size then
		state.added[#state.added + 1], state.size = text, state.size + #text
		state.at = state.size
	else
		local old, at = text_of(state), state.at
		state.text, state.at = old:sub(1, at) .. ("\0"):rep(at - #old) .. text .. old:sub(at + #text + 1), at + #text
		state.size = #state.text
	end
	note_change(state)
	return true
end

local function read_one(state, format)
	local text, at = text_of(state), state.at
	local kind = type(format) == "string" and format:match("^%*?(.)")
	local value, after
	if kind == "a" then
		value, after = text:sub(at + 1), #text + 1
	elseif at >= #text then
		return nil
	elseif kind == "l" or kind == "L" then
		value, after = text:match(kind == "l" and "^([^\n]*)\n?()" or "^([^\n]*\n?)()", at + 1)
	elseif kind == "n" then
		value, after = text:match("^%s*([-+]?0[xX]%x+)()", at + 1)
		if not value then value, after = text:match("^%s*([-+]?%d*%.?%d*[eE][-+]?%d+)()", at + 1) end
		if not value then value, after = text:match("^%s*([-+]?%d*%.?%d*)()", at + 1) end
		value = tonumber(value)
	elseif type(format) == "number" then
		value = text:sub(at + 1, at + whole(format))
		after = at + #value + 1
	else
		error("bad argument to 'read' (invalid format)", 3)
	end
	state.at = after - 1
	return value
end

function File:read(...)
	local state, values = state_of(self), { ... }
	if not state.reads then return nil, "Bad file descriptor", 9 end
	for i = 1, math.max(1, #values) do
		values[i] = read_one(state, values[i] or "*l")
		if values[i] == nil then return table.unpack(values, 1, i) end
	end
	return table.unpack(values)
end

local read = File.read
function File:lines() return function() return (read(self)) end end
function File:flush() return flush(state_of(self)) end
function File:setvbuf() return state_of(self) and true end
function File:__tostring() return states[self].is_closed and "file (closed)" or ("file (%p)"):format(self) end

function File:seek(from, offset)
	local state = state_of(self)
	local start = ({ set = 0, cur = state.at, ["end"] = #text_of(state) })[from or "cur"]
	local at = (start or error("bad argument #1 to 'seek' (invalid option)", 2)) + whole(offset or 0)
	if at < 0 then return nil, "Invalid argument", 22 end
	state.at = at
	return at
end

function File:close()
	local state = state_of(self)
	state.is_closed = not state.is_log
	return flush(state)
end

local function contents_of(name)
	return host.read_save(name) or (engine.call("sys.load_resource", host.rooted(name)))
end

local function open(name, mode)
	if type(name) ~= "string" then engine.refuse_argument(1, "open", "string", name) end
	local kind, both = (mode or "r"):match("^([rwa])b?(%+?)")
	if not kind then return nil, name .. ": Invalid argument", 22 end
	local text = kind ~= "w" and contents_of(name) or nil
	if not text then
		if kind == "r" then return missing(name) end
		text = ""
	end
	local state = { name = name, text = text, size = #text, appends = kind == "a" }
	state.reads, state.writes = kind == "r" or both == "+", kind ~= "r" or both == "+"
	-- What was saved stays until the new contents are whole.
	if kind ~= "r" then note_change(state) end
	return handle_of(state)
end

local io = { open = open, stdin = handle_of({ reads = true }) }
_G.io = io
io.stdout, io.stderr = handle_of({ writes = true, is_log = true }), handle_of({ writes = true, is_log = true })
local defaults = { r = io.stdin, w = io.stdout }

local function default_file(mode)
	return function(file)
		defaults[mode] = type(file) == "string" and assert(open(file, mode)) or file or defaults[mode]
		return defaults[mode]
	end
end

io.input, io.output = default_file("r"), default_file("w")
function io.read(...) return defaults.r:read(...) end
function io.write(...) return defaults.w:write(...) end
function io.flush() return defaults.w:flush() end
function io.close(file) return (file or defaults.w):close() end
function io.lines(name) return (name and assert(open(name)) or defaults.r):lines() end
function io.tmpfile() return handle_of({ reads = true, writes = true, size = 0 }) end
function io.popen() error("'popen' not supported", 2) end
function io.type(file) return states[file] and (states[file].is_closed and "closed file" or "file") end

function os.remove(name)
	if not host.read_save(name) then return missing(name) end
	return store(name, nil)
end

function os.rename(from, to)
	local text = host.read_save(from)
	if not text then return missing(from) end
	local is_stored, problem, code = store(to, text)
	if not is_stored or from == to then return is_stored, problem, code end
	return store(from, nil)
end

local temporary_count = 0
function os.tmpname()
	temporary_count = temporary_count + 1
	return "tmp/lua_" .. temporary_count
end

local load = load
function loadfile(name)
	local text = contents_of(name)
	if not text then return nil, "cannot open " .. name end
	return load(text, "@" .. name)
end

local loadfile = loadfile
function dofile(name) return assert(loadfile(name))() end
