-- Flies the ship from the actions in game.bindings.json.
function update(self)
	msg.post("#ship", "steer", {
		left = input.is_down("left"),
		right = input.is_down("right"),
		thrust = input.is_down("thrust"),
		fire = input.is_pressed("fire"),
	})
end
