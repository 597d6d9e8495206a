-- Keeps its object as far from an edge of the screen as it is in the design, whatever the screen's shape.
go.property("edge", vmath.vector3(0, 0, 0)) -- -1 is the left or the bottom, and 1 the right or the top

local screen = require "lib.screen"

function init(self)
	self.home = go.get_position()
end

function late_update(self)
	if not screen.has_changed(self) then return end
	go.set_position(self.home + vmath.mul_per_elem(self.edge, screen.size() - screen.design()) / 2)
end
