-- Choose this file as the render script in the project settings. As it stands, it draws the default order.
-- render.draw_scene() does the same for the world in one call, through every active camera.

function init(self)
	self.models = render.predicate({ "model" })
	self.tiles = render.predicate({ "tile" })
	self.particles = render.predicate({ "particle" })
	self.gui = render.predicate({ "gui" })
end

function update(self)
	local width, height = render.get_window_width(), render.get_window_height()
	render.clear({
		[graphics.BUFFER_TYPE_COLOR0_BIT] = render.get_clear_color(),
		[graphics.BUFFER_TYPE_DEPTH_BIT] = 1,
	})

	render.use_main_camera()
	render.draw(self.models)
	render.draw(self.tiles)
	render.draw(self.particles)

	render.set_view(vmath.matrix4())
	render.set_projection(vmath.matrix4_orthographic(0, width, 0, height, -1, 1))
	render.draw(self.gui)
end
