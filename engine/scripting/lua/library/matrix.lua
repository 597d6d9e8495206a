-- 4x4 matrices. One holds sixteen numbers, column by column; `m12` is row 1 of column 2, and `c3` is a column.
local engine = ...
local type = type
local setmetatable, getmetatable, unpack, vmath = engine.setmetatable, getmetatable, table.unpack, vmath
local vector3, vector4 = vmath.vector3, vmath.vector4
local Matrix

local function matrix(...) return setmetatable({ ... }, Matrix) end
local function identity() return matrix(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) end
local function axis_of(m, column) return vector3(unpack(m, column * 4 + 1, column * 4 + 3)) end

local function from_axes(x, y, z, origin)
	return matrix(x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1)
end

Matrix = engine.define_type("matrix4", function(m) return unpack(m, 1, 16) end, matrix)
Matrix.__concat = engine.concatenate

local CELLS, COLUMNS = {}, {}
for column = 0, 3 do
	COLUMNS["c" .. column] = column * 4 + 1
	for row = 0, 3 do CELLS["m" .. row .. column] = column * 4 + row + 1 end
end

function Matrix.__index(m, key)
	if CELLS[key] then return m[CELLS[key]] end
	if COLUMNS[key] then return vector4(unpack(m, COLUMNS[key], COLUMNS[key] + 3)) end
end

function Matrix.__newindex(m, key, value)
	local at = COLUMNS[key]
	if at then
		m[at], m[at + 1], m[at + 2], m[at + 3] = value.x, value.y, value.z, value.w
	else
		m[CELLS[key] or error(("a matrix4 has no field %q"):format(tostring(key)), 2)] = value
	end
end

function Matrix.__tostring(m)
	local rows = {}
	for i = 0, 15 do rows[i + 1] = m[i % 4 * 4 + i // 4 + 1] end
	return "vmath.matrix4(" .. table.concat(rows, ", ") .. ")"
end

function Matrix.__eq(a, b)
	for i = 1, 16 do
		if a[i] ~= b[i] then return false end
	end
	return true
end

function Matrix.__mul(a, b)
	if type(a) == "number" then a, b = b, a end
	local function row(i, x, y, z, w) return a[i] * x + a[i + 4] * y + a[i + 8] * z + a[i + 12] * w end
	if getmetatable(b) == engine.Vector4 then
		local x, y, z, w = b.x, b.y, b.z, b.w
		return vector4(row(1, x, y, z, w), row(2, x, y, z, w), row(3, x, y, z, w), row(4, x, y, z, w))
	end
	if type(b) ~= "number" and getmetatable(b) ~= Matrix then
		error("cannot multiply a matrix4 and a " .. engine.kind_of(b), 2)
	end
	local product = {}
	for i = 0, 15 do
		local first = i - i % 4 + 1
		product[i + 1] = type(b) == "number" and a[i + 1] * b or row(i % 4 + 1, unpack(b, first, first + 3))
	end
	return setmetatable(product, Matrix)
end

function vmath.matrix4(m) return m and matrix(unpack(m, 1, 16)) or identity() end

function vmath.matrix4_compose(translation, rotation, scale)
	local function axis(x, y, z) return vmath.rotate(rotation, vector3(x, y, z)) end
	return from_axes(axis(scale.x, 0, 0), axis(0, scale.y, 0), axis(0, 0, scale.z), translation)
end

function vmath.matrix4_quat(q) return vmath.matrix4_compose(vector3(), q, vector3(1)) end
vmath.matrix4_from_quat = vmath.matrix4_quat
function vmath.matrix4_axis_angle(axis, angle) return vmath.matrix4_quat(vmath.quat_axis_angle(axis, angle)) end
function vmath.matrix4_rotation_x(angle) return vmath.matrix4_quat(vmath.quat_rotation_x(angle)) end
function vmath.matrix4_rotation_y(angle) return vmath.matrix4_quat(vmath.quat_rotation_y(angle)) end
function vmath.matrix4_rotation_z(angle) return vmath.matrix4_quat(vmath.quat_rotation_z(angle)) end
function vmath.matrix4_translation(v) return vmath.matrix4_compose(v, vmath.quat(), vector3(1)) end
function vmath.matrix4_scale(...) return vmath.matrix4_compose(vector3(), vmath.quat(), vector3(...)) end

function vmath.quat_matrix4(m)
	local function unit(column) return vmath.normalize(axis_of(m, column)) end
	return vmath.quat_basis(unit(0), unit(1), unit(2))
end

function vmath.matrix4_orthographic(left, right, bottom, top, near, far)
	local width, height, depth = right - left, top - bottom, near - far
	return matrix(
		2 / width, 0, 0, 0,
		0, 2 / height, 0, 0,
		0, 0, 2 / depth, 0,
		-(right + left) / width, -(top + bottom) / height, (far + near) / depth, 1
	)
end

function vmath.matrix4_frustum(left, right, bottom, top, near, far)
	local width, height, depth = right - left, top - bottom, near - far
	return matrix(
		2 * near / width, 0, 0, 0,
		0, 2 * near / height, 0, 0,
		(right + left) / width, (top + bottom) / height, (far + near) / depth, -1,
		0, 0, 2 * far * near / depth, 0
	)
end

function vmath.matrix4_perspective(fov, aspect, near, far)
	local top = near * math.tan(fov / 2)
	return vmath.matrix4_frustum(-top * aspect, top * aspect, -top, top, near, far)
end

function vmath.ortho_inv(m)
	local x, y, z, origin = axis_of(m, 0), axis_of(m, 1), axis_of(m, 2), -axis_of(m, 3)
	local moved = vector3(vmath.dot(x, origin), vmath.dot(y, origin), vmath.dot(z, origin))
	return from_axes(vector3(x.x, y.x, z.x), vector3(x.y, y.y, z.y), vector3(x.z, y.z, z.z), moved)
end

function vmath.matrix4_look_at(eye, target, up)
	local z = vmath.normalize(eye - target)
	local x = vmath.normalize(vmath.cross(up, z))
	return vmath.ortho_inv(from_axes(x, vmath.cross(z, x), z, eye))
end

-- Gauss-Jordan elimination on columns, which leaves the inverse where the identity was.
function vmath.inv(m)
	local columns, unit = {}, identity()
	for i = 1, 4 do
		columns[i] = table.move(unit, i * 4 - 3, i * 4, 5, { unpack(m, i * 4 - 3, i * 4) })
	end
	for i = 1, 4 do
		for other = i + 1, 4 do
			if math.abs(columns[other][i]) > math.abs(columns[i][i]) then columns[i], columns[other] = columns[other], columns[i] end
		end
		local pivot, size = columns[i], columns[i][i]
		if size == 0 then error("vmath.inv: this matrix has no inverse.", 2) end
		for k = 1, 8 do pivot[k] = pivot[k] / size end
		for _, column in ipairs(columns) do
			local factor = column == pivot and 0 or column[i]
			for k = 1, 8 do column[k] = column[k] - factor * pivot[k] end
		end
	end
	local inverse = {}
	for i = 1, 4 do table.move(columns[i], 5, 8, i * 4 - 3, inverse) end
	return setmetatable(inverse, Matrix)
end
