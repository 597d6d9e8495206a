go.property("speed", 1)

function init(self)
	particlefx.play("level/sign#sparks")
	msg.post(".", "acquire_input_focus")
	msg.post("/nobody", "hello")
	print(self.speed, 4 / 2, "n" .. 3.0)
end

function on_input(self, id, action)
	if action.pressed then print(id) end
end
