-- JSON text to and from tables.
local engine, _, settings = ...
local type, match, tonumber, is_lenient = type, string.match, tonumber, settings.has_lenient_json
local MAX_DEPTH = 128
local null = engine.setmetatable({}, { __tostring = function() return "null" end })
local ESCAPED = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local UNESCAPED = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

local function quote(text)
	return '"' .. text:gsub('[%c"\\]', function(c) return ESCAPED[c] or ("\\u%04x"):format(c:byte()) end) .. '"'
end

-- Defold writes a list that has a few gaps with null in them.
local function length_with_gaps(list, count)
	local length = 0
	for key in pairs(list) do
		if math.type(key) ~= "integer" or key < 1 then return nil end
		length = math.max(length, key)
	end
	return length <= math.max(10, 2 * count) and length or nil
end

local function encode(value, empty, depth)
	local kind = type(value)
	if value == nil or value == null then return "null" end
	if kind == "string" then return quote(value) end
	if kind == "boolean" or math.type(value) == "integer" then return tostring(value) end
	if kind == "number" then
		if value - value ~= 0 then error("json.encode: JSON has no NaN or infinity.", 0) end
		return tonumber(tostring(value)) == value and tostring(value) or ("%.17g"):format(value)
	end
	if kind ~= "table" or engine.is_engine_value(value) then
		if is_lenient then return quote(tostring(value)) end
		error("json.encode: JSON has no form for a " .. engine.kind_of(value) .. ".", 0)
	end
	if depth > MAX_DEPTH then error("json.encode: a table contains itself, or nests too deep.", 0) end
	local parts, count = {}, 0
	for _ in pairs(value) do count = count + 1 end
	if count == 0 then return empty end
	local length = count == #value and count or is_lenient and length_with_gaps(value, count)
	if length then
		for i = 1, length do parts[i] = encode(value[i], empty, depth + 1) end
		return "[" .. table.concat(parts, ",") .. "]"
	end
	for key, item in pairs(value) do
		if type(key) ~= "string" and type(key) ~= "number" then error("json.encode: keys must be strings or numbers.", 0) end
		parts[#parts + 1] = quote(tostring(key)) .. ":" .. encode(item, empty, depth + 1)
	end
	table.sort(parts)
	return "{" .. table.concat(parts, ",") .. "}"
end

local function decode(text, options)
	local at, nothing = 1, options and options.decode_null_as_userdata and null or nil

	local function fail(wanted) error(("json.decode: expected %s at character %d."):format(wanted, at), 0) end

	-- Moves past any space and then the pattern, and gives its capture.
	local function take(pattern)
		local found, after = match(text, "^%s*(" .. pattern .. ")()", at)
		at = after or at
		return found
	end

	local function read_escape()
		local high, low = match(text, "^u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
		local code, letter = match(text, "^u(%x%x%x%x)", at), text:sub(at, at)
		at = at + (high and 11 or code and 5 or 1)
		if high then return utf8.char(0x10000 + (tonumber(high, 16) - 0xd800) * 0x400 + tonumber(low, 16) - 0xdc00) end
		return code and utf8.char(tonumber(code, 16)) or UNESCAPED[letter] or fail("an escape")
	end

	local function read_string()
		local parts = {}
		while true do
			local run, stop, after = match(text, '^([^"\\]*)(["\\])()', at)
			if not run then fail("a closing quote") end
			parts[#parts + 1], at = run, after
			if stop == '"' then return table.concat(parts) end
			parts[#parts + 1] = read_escape()
		end
	end

	local function read(depth)
		if depth > MAX_DEPTH then fail("less nesting") end
		if take('"') then return read_string() end
		local opening = take("[%[{]")
		if opening then
			local result, count, closing = {}, 0, opening == "[" and "]" or "}"
			if take("%" .. closing) then return result end
			repeat
				count = count + 1
				local key = count
				if opening == "{" then
					key = take('"') and read_string() or fail("a key in quotes")
					if not take(":") then fail("a colon") end
				end
				result[key] = read(depth + 1)
			until not take(",")
			return take("%" .. closing) and result or fail("a comma or " .. closing)
		end
		if take("true") then return true end
		if take("false") then return false end
		if take("null") then return nothing end
		return tonumber(take("%-?%d[%d.eE+-]*") or "") or fail("a value")
	end

	local value = read(0)
	if match(text, "%S", at) and not (is_lenient and take("\0")) then fail("the end") end
	return value
end

json = {
	null = null,
	decode = decode,
	encode = function(value, options)
		return encode(value, options and options.encode_empty_table_as_object == false and "[]" or "{}", 0)
	end,
}
