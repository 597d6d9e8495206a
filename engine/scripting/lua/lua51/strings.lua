-- The rule lua51: the string library.
local engine = ...
local type, whole, tointeger, concat, unpack = engine.type, engine.whole, math.tointeger, table.concat, table.unpack
local sub, byte, char, rep, find, match = string.sub, string.byte, string.char, string.rep, string.find, string.match
local gmatch, gsub, format, tostring, select = string.gmatch, string.gsub, engine.format, tostring, select

function string.sub(text, first, last)
	return sub(text, tointeger(first or false) or whole(first), last and (tointeger(last) or whole(last)))
end

function string.byte(text, first, last)
	return byte(text, first and (tointeger(first) or whole(first)), last and (tointeger(last) or whole(last)))
end

function string.rep(text, count, separator) return rep(text, whole(count), separator) end

function string.char(...)
	if select("#", ...) == 1 then return char(tointeger(... or false) or whole(...)) end
	local codes = { ... }
	for i = 1, #codes do codes[i] = tointeger(codes[i] or false) or whole(codes[i]) end
	return char(unpack(codes, 1, select("#", ...)))
end

-- A search that starts beyond the end starts at the end.
local function start_in(text, start)
	start = tointeger(start) or whole(start)
	return type(text) == "string" and type(start) == "number" and start > #text and #text + 1 or start
end

function string.find(text, pattern, start, plain) return find(text, pattern, start and start_in(text, start), plain) end
function string.match(text, pattern, start) return match(text, pattern, start and start_in(text, start)) end

-- Lua 5.4 passes over an empty match right after another match, and 5.1 does not. Only such a pattern takes the slow way.
local function matches_nothing(text, pattern)
	return type(text) == "string" and type(pattern) == "string" and byte(pattern) ~= 94 and find("", pattern) ~= nil
end

-- Each call gives the start and the end of the next match, and then its captures.
local function each_match(text, pattern)
	local at = 1
	local function advance(first, last, ...)
		if not first then return nil end
		at = last >= first and last + 1 or first + 1
		if ... == nil then return first, last, sub(text, first, last) end
		return first, last, ...
	end
	return function()
		if at <= #text + 1 then return advance(find(text, pattern, at)) end
	end
end

local function captures_of(_, _, ...) return ... end

function string.gmatch(text, pattern)
	if not matches_nothing(text, pattern) then return gmatch(text, pattern) end
	local next_match = each_match(text, pattern)
	return function() return captures_of(next_match()) end
end
string.gfind = string.gmatch

local function replacement_of(replacement, found, ...)
	local kind = type(replacement)
	if kind == "function" then return replacement(...) or found end
	if kind == "table" then return replacement[...] or found end
	local captures = { [0] = found, ... }
	return (gsub(replacement, "%%(.)", function(mark)
		return mark == "%" and mark or captures[tonumber(mark)] or error("invalid capture index in replacement string", 0)
	end))
end

local function without_needless_escape(mark)
	if mark == "" then return "\0" end
	return not find(mark, "[%d%%]") and mark
end

function string.gsub(text, pattern, replacement, limit)
	if type(replacement) == "string" and find(replacement, "%", 1, true) then
		replacement = gsub(replacement, "%%(.?)", without_needless_escape)
	end
	limit = limit and whole(limit)
	if not matches_nothing(text, pattern) then return gsub(text, pattern, replacement, limit) end
	local parts, copied, count, next_match = {}, 0, 0, each_match(text, pattern)
	local function replace(first, last, ...)
		if not first then return false end
		parts[count * 2 + 1] = sub(text, copied + 1, first - 1)
		parts[count * 2 + 2] = replacement_of(replacement, sub(text, first, last), ...)
		copied, count = last, count + 1
		return true
	end
	while count ~= limit and replace(next_match()) do end
	return concat(parts) .. sub(text, copied + 1), count
end

-- By conversion, the flags that C ignores and Lua 5.4 refuses.
local IGNORED_FLAGS = { c = "[+ #0]", s = "[+ #0]", d = "#", i = "#", u = "[+ #]", o = "[+ ]", x = "[+ ]", X = "[+ ]" }
local TAKES_INTEGER = { c = true, d = true, i = true, u = true, o = true, x = true, X = true }

local function integer_of(value)
	local number = tonumber(value)
	if not number then return value end
	return tointeger(number) or tointeger(number >= 0 and number // 1 or -(-number // 1)) or math.mininteger
end

function string.format(pattern, ...)
	local values, position = { ... }, 0
	local function convert(flags, size, letter)
		if letter == "%" then return nil end
		position = position + 1
		if TAKES_INTEGER[letter] then values[position] = integer_of(values[position]) end
		if letter == "q" and type(values[position]) == "number" then values[position] = tostring(values[position]) end
		return flags ~= "" and IGNORED_FLAGS[letter] and "%" .. gsub(flags, IGNORED_FLAGS[letter], "") .. size .. letter
	end
	pattern = gsub(pattern, "%%([-+ #0]*)([%d.]*)(.)", convert)
	return format(pattern, unpack(values, 1, select("#", ...)))
end
