-- print and pprint, into the game's log.
local engine, host = ...
local type = type

local function describe(value, indent, open)
	if type(value) == "string" and indent ~= "" then return ("%q"):format(value) end
	local metatable = getmetatable(value)
	if type(value) ~= "table" or engine.is_engine_value(value) or (type(metatable) == "table" and metatable.__tostring) then
		return tostring(value)
	end
	if open[value] then return "(the table that holds this)" end
	local keys, lines = {}, {}
	for key in pairs(value) do keys[#keys + 1] = key end
	if #keys == 0 then return "{}" end
	table.sort(keys, function(a, b)
		if type(a) ~= type(b) then return type(a) < type(b) end
		if type(a) == "number" then return a < b end
		return tostring(a) < tostring(b)
	end)
	open[value] = true
	for i, key in ipairs(keys) do
		lines[i] = indent .. "  " .. tostring(key) .. " = " .. describe(value[key], indent .. "  ", open)
	end
	open[value] = nil
	return "{\n" .. table.concat(lines, ",\n") .. "\n" .. indent .. "}"
end

local function printer(show, separator)
	return function(...)
		local values = table.pack(...)
		for i = 1, values.n do values[i] = show(values[i]) end
		host.log(table.concat(values, separator))
	end
end

print = printer(tostring, "\t")
pprint = printer(function(value) return describe(value, "", {}) end, ",\n")
