-- Space plays a cutscene that blends from camera to camera, and S shakes the view.
go.property("blend", 1.5) -- seconds from one camera to the next
go.property("hold", 1) -- seconds at each

local SHOTS = { "/wide#camera", "/moonrise#camera" }

local function show(self, index)
	-- Past the last shot the target is nil, which hands the view back to the camera with the highest priority.
	camera.set_view_target(SHOTS[index], { time = self.blend, curve = camera.BLEND_EASE_IN_OUT })
	self.playing = SHOTS[index] ~= nil
	msg.post("/hint#label", self.playing and "disable" or "enable")
	if self.playing then timer.delay(self.blend + self.hold, false, function() show(self, index + 1) end) end
end

function update(self)
	if input.is_pressed("key_space") and not self.playing then show(self, 1) end
	if input.is_pressed("key_s") then camera.shake({ amplitude = 24, rotation = 0.02, duration = 0.6 }) end
end
