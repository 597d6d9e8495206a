-- Lights a key of the legend while its action is held.
go.property("action", hash("fire"))

function update(self)
	local held = input.is_down(self.action)
	if held ~= self.held then go.set("#cap", "tint.w", held and 1 or 0.55) end
	self.held = held
end
