-- A dotted line along the start of the curve that a shot would take.
go.property("dots", 9)
go.property("spacing", 2) -- in thirtieths of a second

local ballistics = require "lib.ballistics"

function init(self)
	self.line = {}
	for i = 1, self.dots do self.line[i] = { id = factory.create_on_layer("#dot", "/guide") } end
end

function late_update(self)
	local xs, ys = {}, {}
	if go.get("#body", "enabled") then
		local launch = ballistics.launcher()
		local position, velocity = launch(go.get(".", "euler.z"))
		xs, ys = ballistics.path(position, velocity, self.dots * self.spacing)
	end
	for i, dot in ipairs(self.line) do
		local x, y = xs[i * self.spacing], ys[i * self.spacing]
		local point = x and vmath.vector3(x, y, 0)
		if point then
			go.set_position(point, dot.id)
			-- When the ship wraps, the dot must jump with it and not sweep across the screen.
			if not dot.point or vmath.length(point - dot.point) > 100 then go.teleport(dot.id) end
		end
		if not point ~= not dot.point then
			go.set(msg.url(nil, dot.id, "sprite"), "tint.w", point and 0.9 * (1 - (i - 1) / self.dots) or 0)
		end
		dot.point = point
	end
end
