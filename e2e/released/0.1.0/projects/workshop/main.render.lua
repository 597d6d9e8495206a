function update(self)
	render.draw_scene()
end
