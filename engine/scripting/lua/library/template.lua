-- A property appears in the properties panel, and here as self.speed.
go.property("speed", 200)

-- Called once, when the object comes into the game. Keep its state in self.
function init(self)
	-- To hear input: msg.post(".", "acquire_input_focus")
end

-- Called at every step. dt is the length of the step, in seconds.
function update(self, dt)
	-- To move right: go.set_position(go.get_position() + vmath.vector3(self.speed * dt, 0, 0))
end

-- Called for each message, such as hash("collision_response").
function on_message(self, message_id, message, sender)
end

-- Called for each action, such as hash("key_space"), while the object has the input focus.
function on_input(self, action_id, action)
end

-- Called when the object is deleted.
function final(self)
end
