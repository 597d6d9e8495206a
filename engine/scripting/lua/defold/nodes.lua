-- The rule nodesAreUserdata. The engine knows a GUI node by a number, and libraries tell a node from a number by `type`.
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

local function nodes_of(handles)
	for id, handle in next, handles do handles[id] = node_of(handle) end
	return handles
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
