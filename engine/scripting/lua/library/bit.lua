-- The `bit` library of Lua 5.1 engines: operations on signed 32-bit numbers.
local floor = math.floor
local function unsigned(x) return floor(x % 0x100000000) & 0xffffffff end
local function signed(x) return ((unsigned(x) + 0x80000000) & 0xffffffff) - 0x80000000 end

local function folding(combine)
	return function(first, ...)
		local result = unsigned(first)
		for i = 1, select("#", ...) do result = combine(result, unsigned((select(i, ...)))) end
		return signed(result)
	end
end

local function rotate_left(x, count)
	x, count = unsigned(x), unsigned(count) & 31
	return signed(x << count | x >> 32 - count)
end

bit = {
	tobit = signed,
	band = folding(function(a, b) return a & b end),
	bor = folding(function(a, b) return a | b end),
	bxor = folding(function(a, b) return a ~ b end),
	bnot = function(x) return signed(~unsigned(x)) end,
	lshift = function(x, count) return signed(unsigned(x) << (unsigned(count) & 31)) end,
	rshift = function(x, count) return signed(unsigned(x) >> (unsigned(count) & 31)) end,
	arshift = function(x, count) return signed(x) // (1 << (unsigned(count) & 31)) end,
	rol = rotate_left,
	ror = function(x, count) return rotate_left(x, -count) end,
	bswap = function(x) return (string.unpack("<i4", string.pack(">I4", unsigned(x)))) end,
	tohex = function(x, digits)
		digits = floor(digits or 8)
		return string.format(digits < 0 and "%08X" or "%08x", unsigned(x)):sub(-math.abs(digits))
	end,
}
