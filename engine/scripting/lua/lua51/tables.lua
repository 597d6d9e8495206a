-- The rule lua51: the table library. It passes by metamethods, and takes any position.
local engine = ...
local type, whole, refuse = engine.type, engine.whole, engine.refuse_argument
local rawget, rawset, rawlen, getmetatable, select = rawget, rawset, rawlen, getmetatable, select
local insert, remove, concat, raw_unpack = table.insert, table.remove, table.concat, table.unpack

function table.insert(list, ...)
	if type(list) ~= "table" then refuse(1, "insert", "table", list) end
	local count, position, value = select("#", ...), ...
	local last = rawlen(list)
	if count == 1 then
		rawset(list, last + 1, position)
		return
	end
	if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
	position = whole(position)
	if type(position) ~= "number" then refuse(2, "insert", "number", position) end
	if position >= 1 and position <= last and not getmetatable(list) then return insert(list, position, value) end
	for i = last, position, -1 do rawset(list, i + 1, rawget(list, i)) end
	rawset(list, position, value)
end

function table.remove(list, position)
	if type(list) ~= "table" then refuse(1, "remove", "table", list) end
	local last = rawlen(list)
	position = position == nil and last or whole(position)
	if type(position) ~= "number" then refuse(2, "remove", "number", position) end
	if position < 1 or position > last then return end
	if not getmetatable(list) then return remove(list, position) end
	local value = rawget(list, position)
	for i = position, last - 1 do rawset(list, i, rawget(list, i + 1)) end
	rawset(list, last, nil)
	return value
end

function table.concat(list, separator, first, last)
	return concat(list, separator, first and whole(first), last and whole(last))
end

function unpack(list, first, last)
	if type(list) ~= "table" then refuse(1, "unpack", "table", list) end
	return raw_unpack(list, first and whole(first), last and whole(last))
end

function table.foreachi(list, visit)
	for i = 1, #list do
		local result = visit(i, list[i])
		if result ~= nil then return result end
	end
end

-- Quicksort about the median of three. Unlike Lua 5.4's, it bears with an order such as `<=` until it leaves the range.
local function sort(list, low, high, precedes)
	while low < high do
		if precedes(list[high], list[low]) then list[low], list[high] = list[high], list[low] end
		if high - low == 1 then return end
		local middle = (low + high) // 2
		if precedes(list[middle], list[low]) then
			list[middle], list[low] = list[low], list[middle]
		elseif precedes(list[high], list[middle]) then
			list[middle], list[high] = list[high], list[middle]
		end
		if high - low == 2 then return end
		local pivot, up, down = list[middle], low, high - 1
		list[middle], list[down] = list[down], pivot
		while true do
			up, down = up + 1, down - 1
			while precedes(list[up], pivot) do
				if up > high then error("invalid order function for sorting", 0) end
				up = up + 1
			end
			while precedes(pivot, list[down]) do
				if down < low then error("invalid order function for sorting", 0) end
				down = down - 1
			end
			if down < up then break end
			list[up], list[down] = list[down], list[up]
		end
		list[high - 1], list[up] = list[up], list[high - 1]
		if up - low < high - up then
			sort(list, low, up - 1, precedes)
			low = up + 1
		else
			sort(list, up + 1, high, precedes)
			high = up - 1
		end
	end
end

local raw_sort = table.sort
function table.sort(list, precedes)
	if type(list) ~= "table" or type(precedes) ~= "function" then return raw_sort(list, precedes) end
	sort(list, 1, rawlen(list), precedes)
end
