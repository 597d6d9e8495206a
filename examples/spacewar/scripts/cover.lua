-- Scales a backdrop so that it covers a screen of any shape.
local screen = require "lib.screen"

function late_update(self)
	if not screen.has_changed(self) then return end
	local size, design = screen.size(), screen.design()
	go.set_scale_xy(math.max(size.x / design.x, size.y / design.y))
end
