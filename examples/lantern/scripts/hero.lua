-- Runs and jumps on the character mover. Speeds are in pixels a second.
go.property("run_speed", 110)
go.property("acceleration", 900)
go.property("jump_speed", 315)
go.property("bounce_speed", 240) -- off a beetle
go.property("grace", 0.1) -- seconds by which a jump may come too early, or too late after an edge

local report = require "lib.report"

local function show(self, animation)
	if animation ~= self.animation then sprite.play_flipbook("#sprite", animation) end
	self.animation = animation
end

local function approach(value, target, step)
	return value + math.max(-step, math.min(step, target - value))
end

local function lose_life(self)
	self.is_frozen = true
	sound.play("#hurt")
	particlefx.play("#puff")
	camera.shake({ amplitude = 4, duration = 0.3 })
	for _, part in ipairs({ "#sprite", "#body" }) do msg.post(part, "disable") end
	timer.delay(0.8, false, function()
		report("life_lost")
		go.set_position(self.start)
		go.teleport()
		for _, part in ipairs({ "#sprite", "#body" }) do msg.post(part, "enable") end
		physics.set_velocity(vmath.vector3())
		self.is_frozen = false
	end)
end

local function meet_beetle(self, beetle)
	local velocity = physics.get_velocity()
	if velocity.y >= 0 or go.get_world_position().y < go.get_world_position(beetle).y + 3 then return lose_life(self) end
	msg.post(beetle, "stomped")
	physics.set_velocity(vmath.vector3(velocity.x, self.bounce_speed, 0))
end

function init(self)
	self.start, self.since_ground, self.since_press = go.get_position(), math.huge, math.huge
end

function update(self, dt)
	local is_grounded, velocity = physics.is_grounded(), physics.get_velocity()
	local direction = self.is_frozen and 0 or input.get_value("right") - input.get_value("left")
	self.since_ground = is_grounded and 0 or self.since_ground + dt
	self.since_press = input.is_pressed("jump") and not self.is_frozen and 0 or self.since_press + dt

	velocity.x = approach(velocity.x, direction * self.run_speed, self.acceleration * dt)
	if self.since_ground <= self.grace and self.since_press <= self.grace then
		velocity.y, self.since_ground, self.since_press = self.jump_speed, math.huge, math.huge
		sound.play("#jump")
	elseif input.is_released("jump") and velocity.y > 0 then
		velocity.y = velocity.y / 2 -- a short press makes a short hop
	end
	physics.set_velocity(velocity)

	if direction ~= 0 then sprite.set_hflip("#sprite", direction < 0) end
	if is_grounded then show(self, direction == 0 and "idle" or "run") else show(self, velocity.y > 0 and "jump" or "fall") end
end

function on_message(self, message_id, message)
	if message_id ~= hash("trigger_response") or not message.enter or self.is_frozen then return end
	if message.other_group == hash("hazard") then
		lose_life(self)
	elseif message.other_group == hash("beetle") then
		meet_beetle(self, message.other_id)
	elseif message.other_group == hash("beacon") then
		self.is_frozen = true
	end
end
