go.property("hurt", resource.material("/old.material"))

function init(self)
	go.set("#sprite", "material", self.hurt)
	print(go.get("#sprite", "material"), zlib.inflate(zlib.deflate("packed")))
end
