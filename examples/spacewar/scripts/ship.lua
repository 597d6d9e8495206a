-- How a ship flies, fires and dies. Its pilot, another script on the object, posts "steer" in every step.
go.property("turn", 5) -- degrees a step
go.property("thrust", 0.05) -- pixels a step, gained in each step
go.property("muzzle", 16) -- how far ahead a shot starts
go.property("shot_speed", 2) -- pixels a step, before the ship's own speed is added
go.property("cooldown", 20) -- steps from one shot to the next
go.property("shields", 1) -- hits that it survives in a round

local STEPS_A_SECOND = 60
local PARTS = { "#sprite", "#shield", "#body" }
-- No shield helps against these groups.
local DEADLY = { [hash("pulsar")] = true, [hash("blue")] = true, [hash("red")] = true }

local function show_frame(self, frame)
	if frame ~= self.frame then sprite.play_flipbook("#sprite", frame) end
	self.frame = frame
end

-- From -1 at the left of the screen to 1 at its right, more or less.
local function pan()
	return go.get_position().x / 900
end

local function run_engine(is_on)
	if is_on == sound.is_playing("#engine") then return end
	if is_on then sound.play("#engine") else sound.stop("#engine") end
end

local function face(self, heading)
	self.heading = heading % 360
	go.set(".", "euler.z", self.heading)
end

local function fire(self)
	local position = go.get_position() + motion.offset(self.muzzle, self.heading)
	local speed = self.shot_speed * STEPS_A_SECOND + vmath.length(physics.get_velocity())
	local shot = factory.create_on_layer("#gun", "/shots", position)
	physics.set_velocity(motion.offset(speed, self.heading), shot)
	self.reloading = self.cooldown
	sound.play("#shot", { pan = pan() })
end

local function steer(self, controls)
	local frame = "idle"
	if controls.left then
		face(self, self.heading + self.turn)
		frame = "left"
	end
	if controls.right then
		face(self, self.heading - self.turn)
		frame = "right"
	end
	if controls.thrust then
		physics.add_motion(self.heading, self.thrust * STEPS_A_SECOND)
		frame = "thrust"
	end
	if controls.fire and self.reloading < 1 then fire(self) end
	show_frame(self, frame)
	run_engine(controls.thrust == true)
end

local function absorb(self)
	self.shields_left = self.shields_left - 1
	particlefx.play("#sparks")
	sound.play("#deflect", { pan = pan() })
	camera.shake({ amplitude = 5, duration = 0.25 })
	if self.shields_left == 0 then msg.post("#shield", "disable") end
end

local function explode(self)
	self.alive = false
	for _, part in ipairs(PARTS) do msg.post(part, "disable") end
	particlefx.stop("#wake")
	factory.create("#explosion")
	run_engine(false)
	sound.play("#blast", { pan = pan() })
	camera.shake({ amplitude = 16, rotation = 0.012, duration = 0.7 })
	msg.post("/match", "ship_destroyed")
end

-- Starts a round in a circular orbit. With a falloff of 1, that takes the same speed at any radius.
local function enter_orbit(self, radius, angle)
	go.set_position(motion.offset(radius, angle) + vmath.vector3(0, 0, go.get_position().z))
	face(self, angle + 90)
	go.teleport()
	for _, part in ipairs(PARTS) do go.set(part, "enabled", true) end
	physics.set_velocity(motion.offset(math.sqrt(go.get("/pulsar#well", "strength")), angle + 90))
	particlefx.play("#wake")
	self.alive, self.shields_left, self.reloading = true, self.shields, 0
end

function init(self)
	self.heading = go.get(".", "euler.z")
	self.alive, self.shields_left, self.reloading = true, self.shields, 0
end

function late_update(self)
	self.reloading = self.reloading - 1
	motion.wrap(go.get("#sprite", "size.x") / 4)
end

function on_message(self, message_id, message)
	if message_id == hash("enter_orbit") then
		enter_orbit(self, message.radius, message.angle)
	elseif not self.alive then
		return
	elseif message_id == hash("steer") then
		steer(self, message)
	elseif message_id == hash("shot") and self.shields_left > 0 then
		absorb(self)
	elseif message_id == hash("shot") then
		explode(self)
	elseif message_id == hash("collision_response") and DEADLY[message.other_group] then
		explode(self)
	end
end
