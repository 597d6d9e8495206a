-- The rule guiValuesAreDefolds. The engine knows a node by a number and a pivot by a string. Libraries tell them apart by
-- `type`, and keep the numbers of constants in their data.
local engine = ...
local type, gui = engine.type, rawget(_G, "gui")
if not rawget(gui, "get_node") then return end

local Node = engine.define_type("node", function(node) return node.handle end)
Node.__tostring = function(node) return "node: " .. node.handle end
Node.__concat = engine.concatenate

-- There is one value for each node, so nodes compare, and key tables, by identity.
local nodes = engine.setmetatable({}, { __mode = "v" })

local function node_of(handle)
	if type(handle) ~= "number" then return handle end
	local node = nodes[handle] or engine.setmetatable({ handle = handle }, Node)
	nodes[handle] = node
	return node
end

-- The keys of a tree are hashes, and their texts find them too.
local hash = hash
local Tree = { __index = function(tree, id) return type(id) == "string" and rawget(tree, hash(id)) or nil end }

local function nodes_of(handles)
	for id, handle in next, handles do handles[id] = node_of(handle) end
	return engine.setmetatable(handles, Tree)
end

local function convert_results(names, convert)
	for name in names:gmatch("%S+") do
		local work = gui[name]
		gui[name] = work and function(...) return convert(work(...)) end
	end
end

convert_results("get_node get_parent clone new_box_node new_pie_node new_text_node new_particlefx_node get_focus", node_of)
convert_results("clone_tree get_tree", nodes_of)

-- A callback gets `self` and then the node. What is no function counts as no callback.
local function with_node(callback)
	if type(callback) ~= "function" then return nil end
	return function(self, handle, ...) return callback(self, node_of(handle), ...) end
end

local animate, play_flipbook, play_particlefx = gui.animate, gui.play_flipbook, gui.play_particlefx

function gui.animate(node, property, to, easing, duration, delay, callback, playback)
	if type(to) == "string" then to = tonumber(to) or to end
	if type(easing) == "string" then easing = tonumber(easing) or easing end
	animate(node, property, to, easing, duration or 1, delay, with_node(callback), playback)
end

function gui.play_flipbook(node, animation, callback, options) play_flipbook(node, animation, with_node(callback), options) end
function gui.play_particlefx(node, listener) play_particlefx(node, with_node(listener)) end

-- Libraries know a text node by its having a text.
local get_text, get_type = gui.get_text, gui.get_type
function gui.get_text(node) return get_type(node) == "text" and get_text(node) or nil end

-- A new text node is as large as its text.
local new_text_node, measure, set_size = gui.new_text_node, gui.get_text_metrics_from_node, gui.set_size
function gui.new_text_node(position, text)
	local node = new_text_node(position, text)
	local metrics = measure(node)
	set_size(node, { metrics.width, metrics.height })
	return node
end

-- For each kind of constant: its prefix, its names in the order of their numbers from 0, and the properties that take it.
local CHOICES = {
	{ "PIVOT", "CENTER N NE E SE S SW W NW", "pivot" },
	{ "ANCHOR", "NONE LEFT RIGHT", "xanchor" },
	{ "ANCHOR", "NONE TOP BOTTOM", "yanchor" },
	{ "ADJUST", "FIT ZOOM STRETCH", "adjust_mode" },
	{ "BLEND", "ALPHA ADD ADD_ALPHA MULT SCREEN", "blend_mode" },
	{ "CLIPPING_MODE", "NONE - STENCIL", "clipping_mode" },
	{ "SIZE_MODE", "MANUAL AUTO", "size_mode" },
	{ "PIEBOUNDS", "RECTANGLE ELLIPSE", "outer_bounds" },
	{ "TYPE", "BOX TEXT PIE - - PARTICLEFX CUSTOM", "type" },
	{ "KEYBOARD_TYPE", "DEFAULT NUMBER_PAD EMAIL PASSWORD" },
	{ "SAFE_AREA", "NONE LONG SHORT BOTH" },
}

local originals = {}
for _, choice in ipairs(CHOICES) do
	local prefix, names, property = table.unpack(choice)
	local texts, numbers, number = {}, {}, 0
	for name in names:gmatch("%S+") do
		local key = prefix .. "_" .. name
		local text = originals[key] or rawget(gui, key)
		if text then originals[key], gui[key], texts[number], numbers[text] = text, number, text, numbers[text] or number end
		number = number + 1
	end
	local get, set = property and rawget(gui, "get_" .. property), property and rawget(gui, "set_" .. property)
	if get then gui["get_" .. property] = function(node) return numbers[get(node)] end end
	if set then gui["set_" .. property] = function(node, value) set(node, texts[tonumber(value)] or value) end end
end

-- With an address in place of a node, these reach the properties of the GUI itself.
local get, set, get_of_gui, set_of_gui, is_url = gui.get, gui.set, go.get, go.set, types.is_url

function gui.get(target, ...) return (is_url(target) and get_of_gui or get)(target, ...) end

function gui.set(target, property, value, options)
	if is_url(target) then return set_of_gui(target, property, value, options) end
	set(target, property, type(value) == "string" and tonumber(value) or value)
end
