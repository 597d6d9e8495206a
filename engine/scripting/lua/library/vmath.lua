-- Vectors and quaternions. They are tables, so that their arithmetic never leaves Lua.
local engine = ...
local setmetatable, getmetatable, type = engine.setmetatable, getmetatable, type
local sqrt, sin, cos, acos, abs = math.sqrt, math.sin, math.cos, math.acos, math.abs
local Vector3, Vector4, Quat

local function vector3(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector3) end
local function vector4(x, y, z, w) return setmetatable({ x = x, y = y, z = z, w = w }, Vector4) end
local function quat(x, y, z, w) return setmetatable({ x = x, y = y, z = z, w = w }, Quat) end
local function split4(v) return v.x, v.y, v.z, v.w end

Vector3 = engine.define_type("vector3", function(v) return v.x, v.y, v.z end, function(x, y, z)
	return vector3(x + 0.0, y + 0.0, z + 0.0)
end)
Vector4 = engine.define_type("vector4", split4, vector4)
Quat = engine.define_type("quat", split4, quat)
engine.Vector3, engine.Vector4, engine.Quat = Vector3, Vector4, Quat

local function mismatch(verb, a, b)
	error(("cannot %s a %s and a %s"):format(verb, engine.kind_of(a), engine.kind_of(b)), 3)
end

-- With Defold's rules, a numeral counts as a number.
local function scale_or_fail(verb, a, b)
	local left, right
	if engine.coerce then left, right = engine.coerce(a, b) end
	if not left then error(("cannot %s a %s and a %s"):format(verb, engine.kind_of(a), engine.kind_of(b)), 2) end
	return verb == "divide" and left / right or left * right
end

function Vector3.__add(a, b)
	if type(a) ~= "table" or type(b) ~= "table" or a.w or b.w then mismatch("add", a, b) end
	return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, Vector3)
end

function Vector3.__sub(a, b)
	if type(a) ~= "table" or type(b) ~= "table" or a.w or b.w then mismatch("subtract", a, b) end
	return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z }, Vector3)
end

function Vector3.__mul(a, b)
	if type(b) ~= "number" then
		if type(a) ~= "number" then return scale_or_fail("multiply", a, b) end
		a, b = b, a
	end
	return setmetatable({ x = a.x * b, y = a.y * b, z = a.z * b }, Vector3)
end

function Vector3.__div(a, b)
	if type(b) ~= "number" then return scale_or_fail("divide", a, b) end
	return vector3(a.x / b, a.y / b, a.z / b)
end

function Vector3.__unm(a) return vector3(0 - a.x, 0 - a.y, 0 - a.z) end

function Vector4.__add(a, b)
	if getmetatable(a) ~= getmetatable(b) then mismatch("add", a, b) end
	return vector4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w)
end

function Vector4.__sub(a, b)
	if getmetatable(a) ~= getmetatable(b) then mismatch("subtract", a, b) end
	return vector4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w)
end

function Vector4.__mul(a, b)
	if type(a) == "number" then a, b = b, a end
	if type(b) ~= "number" then return scale_or_fail("multiply", a, b) end
	return vector4(a.x * b, a.y * b, a.z * b, a.w * b)
end

function Vector4.__div(a, b)
	if type(b) ~= "number" then return scale_or_fail("divide", a, b) end
	return vector4(a.x / b, a.y / b, a.z / b, a.w / b)
end

function Vector4.__unm(a) return vector4(0 - a.x, 0 - a.y, 0 - a.z, 0 - a.w) end

function Quat.__mul(a, b)
	if getmetatable(a) ~= getmetatable(b) then mismatch("multiply", a, b) end
	return quat(
		a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
		a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
		a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
		a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
	)
end

for _, metatable in ipairs({ Vector3, Vector4, Quat }) do
	metatable.__concat = engine.concatenate
	function metatable.__eq(a, b)
		return getmetatable(a) == getmetatable(b) and a.x == b.x and a.y == b.y and a.z == b.z and a.w == b.w
	end
	function metatable.__tostring(v)
		return "vmath." .. metatable.__name .. "(" .. table.concat({ v.x, v.y, v.z, v.w }, ", ") .. ")"
	end
	function metatable.__newindex(_, key)
		error(("a %s has no field %q"):format(metatable.__name, tostring(key)), 2)
	end
end

local vmath = {}
_G.vmath = vmath

function vmath.vector3(x, y, z)
	if z then return setmetatable({ x = x + 0.0, y = y + 0.0, z = z + 0.0 }, Vector3) end
	if y then error("vmath.vector3 needs x, y and z.", 2) end
	if type(x) == "table" then return vector3(x.x + 0.0, x.y + 0.0, x.z + 0.0) end
	x = (x or 0) + 0.0
	return vector3(x, x, x)
end

function vmath.vector4(x, y, z, w)
	if w then return vector4(x + 0.0, y + 0.0, z + 0.0, w + 0.0) end
	if y then error("vmath.vector4 needs x, y, z and w.", 2) end
	if type(x) == "table" then return vector4(x.x + 0.0, x.y + 0.0, x.z + 0.0, x.w + 0.0) end
	x = (x or 0) + 0.0
	return vector4(x, x, x, x)
end

function vmath.quat(x, y, z, w)
	if x == nil then return quat(0.0, 0.0, 0.0, 1.0) end
	if type(x) == "table" then x, y, z, w = split4(x) end
	if not w then error("vmath.quat needs x, y, z and w.", 2) end
	return quat(x + 0.0, y + 0.0, z + 0.0, w + 0.0)
end

function vmath.vector(numbers) return table.move(numbers or {}, 1, #(numbers or {}), 1, {}) end

-- A value of the same type as `a`, from the parts of up to three values. A number stands for all of its parts.
local function per_part(combine, a, b, c)
	local function part(value, axis) return type(value) == "table" and value[axis] or value end
	local function at(axis) return combine(a[axis], part(b, axis), part(c, axis)) end
	if not a.w then return vector3(at("x"), at("y"), at("z")) end
	return setmetatable({ x = at("x"), y = at("y"), z = at("z"), w = at("w") }, getmetatable(a))
end

local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z + (a.w and a.w * b.w or 0) end
local function length(v) return sqrt(dot(v, v)) end
local function cross(a, b) return vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end
local function times(a, b) return a * b end
local function mix(a, b, t) return a + (b - a) * t end
local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

local function normalize(v)
	local size = length(v)
	if size == 0 then error("vmath.normalize cannot give a direction for a length of 0.", 2) end
	if not v.w then return vector3(v.x / size, v.y / size, v.z / size) end
	return per_part(times, v, 1 / size)
end

vmath.dot, vmath.length, vmath.cross, vmath.normalize = dot, length, cross, normalize
function vmath.length_sqr(v) return dot(v, v) end
function vmath.mul_per_elem(a, b) return per_part(times, a, b) end
function vmath.project(v, onto) return dot(v, onto) / dot(onto, onto) end
function vmath.conj(q) return quat(0 - q.x, 0 - q.y, 0 - q.z, q.w) end

function vmath.clamp(value, low, high)
	return type(value) == "number" and clamp(value, low, high) or per_part(clamp, value, low, high)
end

function vmath.lerp(t, a, b)
	return type(a) == "number" and mix(a, b, t) or per_part(mix, a, b, t)
end

function vmath.slerp(t, a, b)
	local cosine, sign = dot(a, b) / (length(a) * length(b)), 1
	-- A quaternion and its negative are one rotation, so take the nearer.
	if cosine < 0 and getmetatable(a) == Quat then cosine, sign = -cosine, -1 end
	local from, to = 1 - t, t
	if abs(cosine) < 0.999999 then
		local angle = acos(cosine)
		from, to = sin(from * angle) / sin(angle), sin(t * angle) / sin(angle)
	end
	return per_part(function(p, q) return p * from + q * to * sign end, a, b)
end

function vmath.rotate(q, v)
	local twice = cross(q, v) * 2
	return v + twice * q.w + cross(q, twice)
end

function vmath.quat_rotation_x(angle) return quat(sin(angle / 2), 0.0, 0.0, cos(angle / 2)) end
function vmath.quat_rotation_y(angle) return quat(0.0, sin(angle / 2), 0.0, cos(angle / 2)) end
function vmath.quat_rotation_z(angle) return quat(0.0, 0.0, sin(angle / 2), cos(angle / 2)) end

function vmath.quat_axis_angle(axis, angle)
	local sine = sin(angle / 2)
	return quat(axis.x * sine, axis.y * sine, axis.z * sine, cos(angle / 2))
end

function vmath.quat_from_to(from, to)
	from, to = normalize(from), normalize(to)
	local axis, w = cross(from, to), 1 + dot(from, to)
	-- Any perpendicular axis joins two opposites. z keeps a flat game flat.
	if w < 1e-12 then
		axis, w = abs(from.z) < 0.9 and vector3(0, 0, 1) - from * from.z or vector3(1, 0, 0) - from * from.x, 0
	end
	return normalize(quat(axis.x, axis.y, axis.z, w))
end

function vmath.quat_basis(x, y, z)
	-- Each row is the quaternion times four of one of its parts. The largest part gives the most precise row.
	local xx, yy, zz, ww = 1 + x.x - y.y - z.z, 1 - x.x + y.y - z.z, 1 - x.x - y.y + z.z, 1 + x.x + y.y + z.z
	local largest = math.max(xx, yy, zz, ww)
	if largest == ww then return normalize(quat(y.z - z.y, z.x - x.z, x.y - y.x, ww)) end
	if largest == xx then return normalize(quat(xx, x.y + y.x, z.x + x.z, y.z - z.y)) end
	if largest == yy then return normalize(quat(x.y + y.x, yy, y.z + z.y, z.x - x.z)) end
	return normalize(quat(z.x + x.z, y.z + z.y, zz, x.y - y.x))
end

-- Both use the engine's own order of axes, so that they agree with the `euler` property.
function vmath.euler_to_quat(x, y, z)
	if type(x) == "table" then x, y, z = x.x, x.y, x.z end
	return engine.call("vmath:from_euler", x, y, z)
end

function vmath.quat_to_euler(q) return table.unpack(engine.call("vmath:to_euler", q.x, q.y, q.z, q.w)) end
