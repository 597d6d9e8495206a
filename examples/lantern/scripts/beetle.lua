-- Walks to and fro around the place where it was put.
go.property("reach", 32) -- pixels to either side
go.property("speed", 26) -- pixels a second
go.property("points", 50)

local report = require "lib.report"

function init(self)
	self.direction = -1
end

function update(self, dt)
	local x = go.get(".", "position.x") + self.direction * self.speed * dt
	if math.abs(x) > self.reach then self.direction = -self.direction else go.set(".", "position.x", x) end
	if self.direction ~= 0 then sprite.set_hflip("#sprite", self.direction < 0) end
end

function on_message(self, message_id)
	if message_id == hash("stomped") then
		self.direction = 0
		report("points", { amount = self.points })
		sound.play("#stomp")
		sprite.play_flipbook("#sprite", "flat")
		msg.post("#body", "disable")
		go.animate("#sprite", "tint.w", go.PLAYBACK_ONCE_FORWARD, 0, go.EASING_INQUAD, 0.4, 0.4, function() go.delete() end)
	end
end
