-- The rule modulesAreDefolds: what a hash gives as text and as digits, which games keep in saves and send to servers.
local engine = ...
local type, hash, tostring, unpack, format = engine.type, hash, tostring, string.unpack, engine.format
local Hash = getmetatable(hash(""))

local function joined(value) return getmetatable(value) == Hash and "[" .. value.text .. "]" or tostring(value) end
Hash.__concat = function(left, right) return joined(left) .. joined(right) end

-- MurmurHash2A in 64 bits, with the seed 0.
local FACTOR = 0xc6a4a7935bd1e995
local function mix(code, word)
	word = word * FACTOR
	return code * FACTOR ~ (word ~ word >> 47) * FACTOR
end

function hash_to_hex(value)
	local text, code = hash(value).text, 0
	local padded = text .. "\0\0\0\0\0\0\0\0"
	for at = 1, #text + 1, 8 do code = mix(code, (unpack("<i8", padded, at))) end
	code = mix(code, #text)
	code = (code ~ code >> 47) * FACTOR
	return format("%016x", code ~ code >> 47)
end

local SHIFTS = { [0] = 7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21 }
local floor, abs, sin = math.floor, math.abs, math.sin

function hashmd5(text)
	if type(text) ~= "string" and type(text) ~= "number" then engine.refuse_argument(1, "hashmd5", "string", text) end
	text = tostring(text)
	local padded = text .. "\128" .. ("\0"):rep((55 - #text) % 64) .. string.pack("<i8", #text * 8)
	local sums = { 0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476 }
	for block = 1, #padded, 64 do
		local a, b, c, d = sums[1], sums[2], sums[3], sums[4]
		for i = 0, 63 do
			local round, mixed, word = i // 16, c ~ (b | ~d), 7 * i
			if round == 0 then mixed, word = b & c | ~b & d, i end
			if round == 1 then mixed, word = d & b | ~d & c, 5 * i + 1 end
			if round == 2 then mixed, word = b ~ c ~ d, 3 * i + 5 end
			local sum = a + mixed + floor(abs(sin(i + 1)) * 2 ^ 32) + unpack("<I4", padded, block + word % 16 * 4) & 0xffffffff
			local shift = SHIFTS[round * 4 + i % 4]
			a, b, c, d = d, b + (sum << shift | sum >> 32 - shift) & 0xffffffff, b, c
		end
		for i, part in ipairs({ a, b, c, d }) do sums[i] = sums[i] + part & 0xffffffff end
	end
	return format("%08x%08x%08x%08x", unpack(">I4I4I4I4", string.pack("<I4I4I4I4", table.unpack(sums))))
end
