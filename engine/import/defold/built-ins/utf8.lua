-- This takes the place of the native module utf8: the string library, by characters in place of bytes.
-- It knows the cases of Latin, Greek and Cyrillic letters. Its patterns have no back references.
local base = require "utf8"
local M = { char = base.char, codepoint = base.codepoint, codes = base.codes, offset = base.offset, len = base.len }
M.charpattern = base.charpattern

local function codes_of(text)
	local codes = {}
	for _, code in base.codes(tostring(text)) do codes[#codes + 1] = code end
	return codes
end

local function text_of(codes, first, last)
	local parts = {}
	for i = first or 1, last or #codes do parts[#parts + 1] = base.char(codes[i]) end
	return table.concat(parts)
end

local function place(index, length) return index < 0 and math.max(length + index + 1, 0) or math.floor(index) end
local function span(codes, first, last) return math.max(place(first, #codes), 1), math.min(place(last, #codes), #codes) end

function M.sub(text, first, last)
	local codes = codes_of(text)
	return text_of(codes, span(codes, first, last or -1))
end

function M.byte(text, first, last)
	local codes = codes_of(text)
	return unpack(codes, span(codes, first or 1, last or first or 1))
end

function M.reverse(text)
	local codes, reversed = codes_of(text), {}
	for i, code in ipairs(codes) do reversed[#codes + 1 - i] = code end
	return text_of(reversed, 1, #codes)
end

function M.insert(text, index, added)
	if added == nil then return text .. index end
	index = place(index, M.len(text))
	return index == 0 and text .. added or M.sub(text, 1, index - 1) .. added .. M.sub(text, index)
end

function M.remove(text, first, last)
	local codes = codes_of(text)
	first, last = span(codes, first or -1, last or -1)
	return first > last and text or text_of(codes, 1, first - 1) .. text_of(codes, last + 1)
end

-- Runs of capitals: the first, the last, the step between them, and how far on each one's small letter is.
local CAPITALS = {
	{ 0x41, 0x5a, 1, 32 }, { 0xc0, 0xd6, 1, 32 }, { 0xd8, 0xde, 1, 32 }, { 0x100, 0x12e, 2, 1 }, { 0x132, 0x136, 2, 1 },
	{ 0x139, 0x147, 2, 1 }, { 0x14a, 0x176, 2, 1 }, { 0x178, 0x178, 1, -121 }, { 0x179, 0x17d, 2, 1 }, { 0x218, 0x21a, 2, 1 },
	{ 0x386, 0x386, 1, 38 }, { 0x388, 0x38a, 1, 37 }, { 0x38c, 0x38c, 1, 64 }, { 0x38e, 0x38f, 1, 63 },
	{ 0x391, 0x3a1, 1, 32 }, { 0x3a3, 0x3ab, 1, 32 }, { 0x400, 0x40f, 1, 80 }, { 0x410, 0x42f, 1, 32 },
	{ 0x460, 0x480, 2, 1 }, { 0x48a, 0x4be, 2, 1 }, { 0x4d0, 0x52e, 2, 1 }, { 0x1ea0, 0x1efe, 2, 1 },
}
local LOWER, UPPER = { [0x130] = 0x69 }, { [0x131] = 0x49, [0x3c2] = 0x3a3 }
for _, run in ipairs(CAPITALS) do
	for code = run[1], run[2], run[3] do LOWER[code], UPPER[code + run[4]] = code + run[4], code end
end

local function mapping(cases)
	return function(text)
		if type(text) == "number" then return cases[text] or text end
		local codes = codes_of(text)
		for i, code in ipairs(codes) do codes[i] = cases[code] or code end
		return text_of(codes)
	end
end
M.lower, M.upper, M.fold, M.title = mapping(LOWER), mapping(UPPER), mapping(LOWER), mapping(UPPER)

function M.ncasecmp(a, b)
	a, b = M.fold(a), M.fold(b)
	return a == b and 0 or a < b and -1 or 1
end

-- Lua's own patterns do the matching, on a copy of the text with one byte for each character. Such a byte tells the
-- character's class, and where it lies among the pattern's own characters, which is all that the pattern can ask.
local SMALL, CAPITAL, CASELESS, SIGN = 0, 1, 2, 3
local CLASSES = { a = { SMALL, CAPITAL, CASELESS }, w = { SMALL, CAPITAL, CASELESS }, l = { SMALL }, u = { CAPITAL }, p = { SIGN } }
local MAX_MARKS = 15

local function class_of(code)
	if LOWER[code] then return CAPITAL elseif UPPER[code] or code == 0xdf then return SMALL end
	local is_sign = code < 0xc0 or code == 0xd7 or code == 0xf7 or code >= 0x2000 and code <= 0x303f or code >= 0x1f000 and code < 0x20000
	return is_sign and SIGN or CASELESS
end

-- Gives the class of each byte in use, and a function from a character to its byte. With many marks there is room only for the characters that are there.
local function narrowing(pattern_codes, codes)
	local marks, seen = {}, {}
	local function add(from)
		for _, code in ipairs(from) do
			if code > 127 and not seen[code] then marks[#marks + 1], seen[code] = code, true end
		end
	end
	add(pattern_codes)
	local is_exact = #marks > MAX_MARKS
	if is_exact then add(codes) end
	if #marks > 128 then error("utf8: this pattern and its text have over 128 different letters.", 0) end
	table.sort(marks)
	local classes = {}
	return classes, function(code)
		if code < 128 then return string.char(code) end
		local rank = 0
		for _, mark in ipairs(marks) do rank = rank + (mark < code and 2 or mark == code and 1 or 0) end
		local byte = 128 + (is_exact and (rank - 1) / 2 or rank * 4 + class_of(code))
		classes[byte] = class_of(code)
		return string.char(byte)
	end
end

local function bytes_in(letter, classes)
	local bytes = ""
	for _, class in ipairs(CLASSES[letter]) do
		for byte = 128, 255 do bytes = classes[byte] == class and bytes .. string.char(byte) or bytes end
	end
	return bytes
end

-- Widens the classes, and turns each capture into two positions. `captures` gets the numbers of those.
local function translate(pattern, classes, captures)
	local parts, open, count, at, set_start = {}, {}, 0, 1, nil
	while at <= #pattern do
		local piece = not set_start and pattern:match("^%%b..", at) or pattern:match("^%%?.", at)
		local letter = piece:match("^%%(.)$")
		at = at + #piece
		if letter and CLASSES[letter:lower()] then
			local members = "%" .. letter:lower() .. bytes_in(letter:lower(), classes)
			if CLASSES[letter] then piece = set_start and members or "[" .. members .. "]" elseif not set_start then piece = "[^" .. members .. "]" end
		elseif set_start then
			if piece == "]" and at - 1 > set_start then set_start = nil end
		elseif piece == "[" then
			set_start = pattern:sub(at, at) == "^" and at + 1 or at
		elseif letter and letter:find("%d") then
			error("utf8: a back reference in a pattern is not supported.", 0)
		elseif piece == "(" then
			count, piece = count + 1, "()"
			captures[#captures + 1] = { count }
			if pattern:sub(at, at) == ")" then at = at + 1 else open[#open + 1] = captures[#captures] end
		elseif piece == ")" then
			count, piece = count + 1, "()"
			assert(table.remove(open), "invalid pattern capture")[2] = count
		end
		parts[#parts + 1] = piece
	end
	return table.concat(parts)
end

-- Gives the characters of the text, and a function from a start to the span of the next match and a list of its captures.
local function searcher(text, pattern, is_plain)
	local codes, pattern_codes, captures = codes_of(text), codes_of(pattern), {}
	local classes, narrow = narrowing(pattern_codes, codes)
	local function narrowed(from)
		local bytes = {}
		for i, code in ipairs(from) do bytes[i] = narrow(code) end
		return table.concat(bytes)
	end
	text, pattern = narrowed(codes), narrowed(pattern_codes)
	if not is_plain then pattern = translate(pattern, classes, captures) end
	return codes, function(start)
		local found, values = { text:find(pattern, start, is_plain) }, {}
		for i, capture in ipairs(found[1] and captures or {}) do
			local from = found[capture[1] + 2]
			values[i] = capture[2] and text_of(codes, from, found[capture[2] + 2] - 1) or from
		end
		return found[1], found[2], values
	end
end

function M.find(text, pattern, start, is_plain)
	local first, last, values = select(2, searcher(text, pattern, is_plain))(start)
	if not first then return nil end
	return first, last, unpack(values)
end

local function or_whole(codes, first, last, values) return #values > 0 and values or { text_of(codes, first, last) } end

function M.match(text, pattern, start)
	local codes, search = searcher(text, pattern)
	local first, last, values = search(start)
	if not first then return nil end
	return unpack(or_whole(codes, first, last, values))
end

local function matches(text, pattern)
	local codes, search = searcher(text, pattern)
	local at = 1
	return codes, function()
		if at > #codes + 1 then return nil end
		local first, last, values = search(at)
		if not first then return nil end
		at = pattern:sub(1, 1) == "^" and math.huge or math.max(last, first) + 1
		return first, last, or_whole(codes, first, last, values)
	end
end

function M.gmatch(text, pattern)
	local _, next_match = matches(text, pattern)
	return function()
		local _, _, values = next_match()
		return unpack(values or {})
	end
end

function M.gsub(text, pattern, replacement, limit)
	local codes, next_match = matches(text, pattern)
	local parts, copied, count = {}, 0, 0
	for first, last, values in next_match do
		if count == limit then break end
		local whole, new = text_of(codes, first, last), nil
		if type(replacement) == "function" then
			new = replacement(unpack(values))
		elseif type(replacement) == "table" then
			new = replacement[values[1]]
		else
			new = tostring(replacement):gsub("%%(.)", function(mark) return mark == "0" and whole or values[tonumber(mark)] or mark end)
		end
		parts[#parts + 1] = text_of(codes, copied + 1, first - 1) .. (new or whole)
		copied, count = last, count + 1
	end
	return table.concat(parts) .. text_of(codes, copied + 1), count
end

for _, name in ipairs({ "escape", "charpos", "next", "width", "widthindex" }) do
	M[name] = function() error("utf8." .. name .. " is not supported. Write it in /native/utf8.lua.", 2) end
end

return M
