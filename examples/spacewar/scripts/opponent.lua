-- Flies the ship with the same four controls as the player. It keeps a safe orbit first, and shoots when it has one.
go.property("target", msg.url("/blue"))
go.property("reaction", 12) -- steps between decisions
go.property("patience", 110) -- steps between shots at rank 1; it fires faster at higher ranks
go.property("aim_error", 14) -- degrees either way at rank 1; it aims better at higher ranks
go.property("safe_distance", 90) -- it burns if its path comes this near to the pulsar

local ballistics = require "lib.ballistics"

local LOOK_AHEAD = 60 -- points of a path: two seconds
local NEAR_MISS = 50 -- a shot that passes this near is worth taking
local ORIGIN = vmath.vector3()

-- The change of velocity that would put it on course for the orbit that it wants.
local function correction(self, position, velocity)
	local outward = motion.direction(ORIGIN, position)
	local around = position.x * velocity.y >= position.y * velocity.x and 90 or -90
	local climb = vmath.clamp(self.radius - motion.distance(ORIGIN, position), -80, 80)
	local wanted = motion.offset(math.sqrt(go.get("/pulsar#well", "strength")), outward + around)
	return motion.add(wanted, outward, climb) - velocity
end

local function is_falling(self, position, velocity)
	local xs, ys = ballistics.path(position, velocity, LOOK_AHEAD)
	for i = 1, #xs do
		if xs[i] * xs[i] + ys[i] * ys[i] < self.safe_distance * self.safe_distance then return true end
	end
	return #xs < LOOK_AHEAD
end

-- Tries headings, coarsely and then finely, against where the target will be. Returns the best, and by how much it misses.
local function aim(self)
	local xs, ys = ballistics.path(go.get_position(self.target), physics.get_velocity(self.target), LOOK_AHEAD)
	local best, least = 0, math.huge
	local launch = ballistics.launcher()
	local function try(heading)
		local position, velocity = launch(heading)
		local miss = ballistics.nearest(xs, ys, ballistics.path(position, velocity, LOOK_AHEAD))
		if miss < least then best, least = heading, miss end
	end
	for heading = 0, 340, 20 do try(heading) end
	for heading = best - 10, best + 10, 5 do try(heading) end
	return best, least
end

local function decide(self)
	local position, velocity = go.get_position(), physics.get_velocity()
	-- A new orbit every few seconds makes it harder to hit.
	if math.random() < 0.04 * self.rank then self.radius = math.random(170, 310) end
	local change = correction(self, position, velocity)
	self.burning = vmath.length(change) > (self.burning and 30 or 75) or is_falling(self, position, velocity)
	self.has_shot = false
	if self.burning then
		self.course = motion.direction(ORIGIN, change)
	elseif self.fighting and self.waiting < self.reaction * 3 then
		local heading, miss = aim(self)
		self.course, self.has_shot = heading + self.error, miss < NEAR_MISS
	end
end

local function reload(self)
	self.waiting = self.patience / (0.6 + 0.4 * self.rank) * (0.7 + 0.6 * math.random())
	self.error = (math.random() * 2 - 1) * self.aim_error / self.rank
end

function update(self)
	if not self.rank or not go.get("#body", "enabled") then return end
	self.steps, self.waiting = self.steps + 1, self.waiting - 1
	if self.steps % self.reaction == 0 then decide(self) end
	local turn = motion.turn(go.get(".", "euler.z"), self.course)
	local fire = self.has_shot and self.fighting and self.waiting <= 0 and math.abs(turn) <= 3
	if fire then reload(self) end
	msg.post("#ship", "steer", {
		left = turn > 3,
		right = turn < -3,
		thrust = self.burning and math.abs(turn) < 25,
		fire = fire,
	})
end

function on_message(self, message_id, message)
	if message_id == hash("fight") then
		self.rank, self.fighting, self.steps = message.rank, true, 0
		self.radius, self.course = motion.distance(ORIGIN, go.get_position()), go.get(".", "euler.z")
		self.burning, self.has_shot = false, false
		reload(self)
	elseif message_id == hash("cease_fire") then
		self.fighting = false
	end
end
