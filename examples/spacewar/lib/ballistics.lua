-- Foresees where the pulsar will take things. The opponent and the aiming guide both use it.
-- The pulsar is at the origin, and its well has a falloff of 1.
local M = {}

-- Seconds between the points of a path.
M.INTERVAL = 1 / 30

-- The points that something passes as it coasts, as a list of x and a list of y. They end early at the pulsar.
function M.path(position, velocity, count)
	local kick = go.get("/pulsar#well", "strength") * M.INTERVAL
	local x, y, vx, vy = position.x, position.y, velocity.x, velocity.y
	local xs, ys = {}, {}
	for i = 1, count do
		local squared = x * x + y * y
		if squared < 24 * 24 then break end
		vx, vy = vx - x * kick / squared, vy - y * kick / squared
		x, y = x + vx * M.INTERVAL, y + vy * M.INTERVAL
		xs[i], ys[i] = x, y
	end
	return xs, ys
end

-- A function from a heading to where a shot of this object's ship would now start, and its velocity.
function M.launcher()
	local position, muzzle = go.get_position(), go.get("#ship", "muzzle")
	local speed = go.get("#ship", "shot_speed") * 60 + vmath.length(physics.get_velocity())
	return function(heading)
		local way = motion.offset(1, heading)
		return position + way * muzzle, way * speed
	end
end

-- How near two paths come at the same moment.
function M.nearest(xs, ys, other_xs, other_ys)
	local least = math.huge
	for i = 1, math.min(#xs, #other_xs) do
		local dx, dy = xs[i] - other_xs[i], ys[i] - other_ys[i]
		least = math.min(least, dx * dx + dy * dy)
	end
	return math.sqrt(least)
end

return M
