-- Draws as Defold did before 1.9.6: a camera moves and turns the picture, and its own projection is not used.
local MODES = {
	[hash("use_stretch_projection")] = "stretch",
	[hash("use_fixed_fit_projection")] = "fit",
	[hash("use_fixed_projection")] = "fixed",
}

function init(self)
	self.predicates = {}
	for _, tag in ipairs({ "model", "tile", "particle", "gui", "text" }) do
		self.predicates[tag] = render.predicate({ tag })
	end
	self.view, self.mode, self.near, self.far, self.zoom = vmath.matrix4(), "stretch", -1, 1, 1
end

-- Every mode has the middle of the design size in the middle of the window.
local function projection_of(self, window_width, window_height)
	local width, height = render.get_width(), render.get_height()
	local seen_width, seen_height = width, height
	if self.mode ~= "stretch" then
		local zoom = self.mode == "fit" and math.min(window_width / width, window_height / height) or self.zoom
		seen_width, seen_height = window_width / zoom, window_height / zoom
	end
	local left, bottom = (width - seen_width) / 2, (height - seen_height) / 2
	return vmath.matrix4_orthographic(left, left + seen_width, bottom, bottom + seen_height, self.near, self.far)
end

function update(self)
	local predicates, width, height = self.predicates, render.get_window_width(), render.get_window_height()
	render.set_depth_mask(true)
	render.clear({
		[render.BUFFER_COLOR_BIT] = render.get_clear_color(),
		[render.BUFFER_DEPTH_BIT] = 1,
		[render.BUFFER_STENCIL_BIT] = 0,
	})
	render.set_viewport(0, 0, width, height)

	render.set_view(self.view)
	render.set_projection(projection_of(self, width, height))
	render.enable_state(render.STATE_DEPTH_TEST)
	render.draw(predicates.model)
	render.disable_state(render.STATE_DEPTH_TEST)
	render.set_depth_mask(false)
	render.draw(predicates.tile)
	render.draw(predicates.particle)
	render.draw_debug3d()

	render.set_view(vmath.matrix4())
	render.set_projection(vmath.matrix4_orthographic(0, width, 0, height, -1, 1))
	render.enable_state(render.STATE_STENCIL_TEST)
	render.draw(predicates.gui)
	render.draw(predicates.text)
	render.disable_state(render.STATE_STENCIL_TEST)
end

function on_message(self, message_id, message)
	if message_id == hash("set_view_projection") then
		self.view = message.view
	elseif MODES[message_id] then
		self.mode, self.near, self.far, self.zoom = MODES[message_id], message.near or -1, message.far or 1, message.zoom or 1
	end
end
