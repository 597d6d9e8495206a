-- The rule lua51: the base library, coroutine, math and os.
local engine, host = ...
local type, rawget, rawset, tonumber, getmetatable = engine.type, rawget, rawset, tonumber, getmetatable
local tointeger, LARGEST = math.tointeger, 0x7fffffff

_VERSION = "Lua 5.1"
-- Libraries take a global of this name for the native module, whose functions are others.
utf8 = nil

-- An argument as C reads an int: a numeral is a number, and a fraction is cut off. What is neither stays, to be refused.
local function whole(value)
	local number = tonumber(value)
	if not number then return value end
	if number ~= number then return 0 end
	if number > LARGEST then return LARGEST elseif number < -LARGEST then return -LARGEST end
	return tointeger(number >= 0 and number // 1 or -(-number // 1))
end
engine.whole = whole

function engine.refuse_argument(position, name, wanted, value)
	error(("bad argument #%d to '%s' (%s expected, got %s)"):format(position, name, wanted, _G.type(value)), 3)
end

local raw_ipairs, raw_select = ipairs, select
local function next_item(list, index)
	local value = rawget(list, index + 1)
	if value ~= nil then return index + 1, value end
end

function ipairs(list)
	if type(list) ~= "table" then engine.refuse_argument(1, "ipairs", "table", list) end
	if getmetatable(list) then return next_item, list, 0 end
	return raw_ipairs(list)
end

function select(index, ...) return raw_select(index == "#" and index or whole(index), ...) end

local NOT_FINITE = { inf = 1 / 0, infinity = 1 / 0, nan = math.abs(0 / 0) }
function _G.tonumber(value, base)
	if base ~= nil and base ~= 10 then
		base = whole(base)
		if type(value) == "number" then value = tostring(value) end
		if base == 16 and type(value) == "string" then value = value:gsub("^(%s*)0[xX]", "%1") end
		return tonumber(value, base)
	end
	local number = tonumber(value)
	if number then return number * 1.0 end
	if type(value) ~= "string" or #value > 9 then return nil end
	local sign, word = value:lower():match("^([+-]?)(%a+)$")
	return NOT_FINITE[word] and (sign == "-" and -NOT_FINITE[word] or NOT_FINITE[word])
end

local function is_not_greater(a, b) return not (b < a) end

-- A finalizer would run where the watchdog cannot stop it, and Lua 5.1 calls none for a table. Lua looks for one only
-- while a metatable is being set.
function engine.without_finalizer(set, value, metatable)
	if type(metatable) ~= "table" then return set(value, metatable) end
	if rawget(metatable, "__lt") and not rawget(metatable, "__le") then rawset(metatable, "__le", is_not_greater) end
	local finalizer = rawget(metatable, "__gc")
	if finalizer == nil then return set(value, metatable) end
	rawset(metatable, "__gc", nil)
	local is_set, problem = engine.pcall(set, value, metatable)
	rawset(metatable, "__gc", finalizer)
	return is_set and value or error(problem, 0)
end

local set_table_metatable, without_finalizer = engine.setmetatable, engine.without_finalizer
function setmetatable(value, metatable) return without_finalizer(set_table_metatable, value, metatable) end

function newproxy(like)
	local proxy = host.new_userdata()
	if like then without_finalizer(engine.debug.setmetatable, proxy, like == true and {} or getmetatable(like)) end
	return proxy
end

function gcinfo() return collectgarbage("count") // 1 end

function load(source, name, _, environment)
	if type(source) == "function" then
		local parts = {}
		for part in source do
			if part == "" then break end
			parts[#parts + 1] = part
		end
		source, name = table.concat(parts), name or "=(load)"
	end
	if type(source) ~= "string" then engine.refuse_argument(1, "load", "string", source) end
	local chunk = host.compile(source, tostring(name or source))
	if type(chunk) == "string" then return nil, chunk end
	if environment then engine.debug.setupvalue(chunk, 1, environment) end
	return chunk
end
loadstring = load

local running = coroutine.running
function coroutine.running()
	local thread, is_main = running()
	return not is_main and thread or nil
end

local fmod, max, min, random = math.fmod, math.max, math.min, math.random
function math.fmod(a, b) return fmod(a * 1.0, b) end
math.mod = math.fmod

local function of_numerals(choose)
	local function fold(best, ...)
		for i = 1, raw_select("#", ...) do best = choose(best, raw_select(i, ...) + 0) end
		return best
	end
	return function(a, b, ...)
		if ... == nil and b then return choose(a + 0, b + 0) end
		if b == nil and ... == nil then return a + 0 end
		return fold(a + 0, b, ...)
	end
end
math.max, math.min = of_numerals(max), of_numerals(min)

function math.random(low, high)
	if low == nil then return random() end
	if high == nil then return random(1, whole(low)) end
	return random(whole(low), whole(high))
end

local randomseed, time, date = math.randomseed, os.time, os.date
function math.randomseed(seed) randomseed(tonumber(seed) or seed) end

function os.time(parts)
	if parts == nil then return time() end
	local wholes = {}
	for name in ("year month day hour min sec"):gmatch("%a+") do wholes[name] = whole(parts[name]) end
	return time(wholes)
end

-- C leaves a conversion that it does not know as it is.
function os.date(format, at)
	local function known(letter) return not engine.pcall(date, "%" .. letter, 0) and "%%" .. letter end
	return date(format and tostring(format):gsub("%%(.?)", known), at)
end

function os.difftime(later, earlier) return later - (earlier or 0) end
function os.getenv() return nil end
function os.setlocale(name) return (name == nil or name == "" or name == "C") and "C" or nil end
function os.execute(command) return command and -1 or 0 end

-- It cannot keep from returning, so the code after it may ask again.
local has_exited = false
function os.exit(code)
	if not has_exited then engine.call("sys.exit", tonumber(code)) end
	has_exited = true
end
