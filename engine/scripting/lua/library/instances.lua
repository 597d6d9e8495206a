-- Script instances and their lifecycle. The engine calls in through `entries`.
local engine, host, settings = ...
local LIFECYCLE = { "init", "final", "fixed_update", "update", "late_update", "on_message", "on_input", "on_reload" }

-- By file: its lifecycle functions, shared by all of its instances.
local scripts = {}
local instances, last_instance = {}, 0
-- By world: what updates in it, in order of creation.
local lists = {}
-- The places whose errors have been reported.
local reported = {}
-- The lifecycle functions that anything has, so that a loop over nothing is skipped.
local in_use = { update = true }
local entries = {}
-- For the debugger. It may read a `self` after every line, and can find a table by number far sooner than by name.
local selves = {}
engine.scripts, engine.instances, engine[1] = scripts, instances, selves

local function list_of(world)
	if lists[world] then return lists[world] end
	for id, list in pairs(lists) do
		if not host.has_world(id) then
			for _, runner in ipairs(list) do engine.remove_runner(runner) end
			lists[id] = nil
			engine.forget_entities(id)
		end
	end
	lists[world] = {}
	return lists[world]
end

-- A runner is a script instance, or anything else with a `world` and a `script` to update.
function engine.add_runner(runner)
	local list = list_of(runner.world)
	list[#list + 1] = runner
	runner.active = runner.enabled
	return runner
end

function engine.remove_runner(runner)
	runner.removed, runner.active = true, false
	if lists[runner.world] then lists[runner.world].has_gaps = true end
	for handle in pairs(runner.callbacks or {}) do engine.callbacks[handle] = nil end
end

local function refresh(runner)
	runner.active = runner.enabled and not runner.failed and not runner.removed and runner.ready ~= false
end

-- Scripts share their globals, so the lifecycle functions are lifted out once the file has run.
local function load_script(script)
	script.broken = true
	engine.load_globals()
	for _, name in ipairs(LIFECYCLE) do _G[name] = nil end
	engine.run_file(script.file)
	for _, name in ipairs(LIFECYCLE) do
		script[name], _G[name] = _G[name], nil
		in_use[name] = in_use[name] or script[name] ~= nil
	end
	if settings.updates_guis_last and script.file:find("%.gui_script%.lua$") then
		script.gui_update, script.update, in_use.gui_update = script.update, nil, true
	end
	script.broken, script.loaded = false, true
end

local function call(instance, name, ...)
	local work = instance.script[name]
	if not work or instance.failed or instance.script.broken then return end
	engine.current = instance
	return (work(instance.self, ...))
end

-- Defold frees a script with the last scene that uses it, so the file's locals start afresh in the next.
local function note_world(script, world)
	local worlds = script.worlds or {}
	if worlds[world] then return end
	for id in pairs(worlds) do worlds[id] = host.has_world(id) or nil end
	if next(worlds) == nil then script.loaded = false end
	script.worlds, worlds[world] = worlds, true
end

function entries.create(world, entity, component, file, enabled, properties)
	scripts[file] = scripts[file] or { file = file }
	if settings.unloads_scripts then note_world(scripts[file], world) end
	last_instance = last_instance + 1
	local instance = { world = world, entity = entity, component = component, script = scripts[file], self = properties }
	instances[last_instance], selves[last_instance] = engine.add_runner(instance), properties
	instance.enabled, instance.ready = enabled, false
	if engine.userdata then engine.userdata[properties] = true end
	return last_instance
end

-- Runs a file's top level before it has any instance. If that fails, its first instance tries again.
function entries.preload(world, entity, component, file)
	local script = scripts[file] or { file = file }
	scripts[file] = script
	note_world(script, world)
	if script.loaded or script.broken then return end
	engine.current, script.retries = { world = world, entity = entity, component = component, script = script }, true
	load_script(script)
end

function entries.start(id)
	local instance = instances[id]
	local script = instance.script
	engine.current = instance
	if script.retries then script.retries, script.broken = nil, script.loaded and script.broken end
	if not script.loaded and not script.broken then load_script(script) end
	if script.broken then return end
	call(instance, "init")
	instance.ready = true
	refresh(instance)
end

function entries.finish(id)
	if instances[id].ready then call(instances[id], "final") end
end

function entries.remove(id)
	engine.remove_runner(instances[id])
	instances[id], selves[id] = nil, nil
end

function entries.set_enabled(id, enabled)
	instances[id].enabled = enabled
	refresh(instances[id])
end

function entries.listens(id) return instances[id].script.on_message ~= nil end
function entries.call(id, ...) call(instances[id], ...) end
function entries.message(id, ...) call(instances[id], "on_message", ...) end
function entries.input(id, ...) return instances[id].active and call(instances[id], "on_input", ...) == true end
function entries.get(id, name) return instances[id].self[name] end
function entries.set(id, name, value) instances[id].self[name] = value end

local function close_gaps(list)
	local kept = 0
	for i = 1, #list do
		local runner = list[i]
		list[i] = nil
		if not runner.removed then
			kept = kept + 1
			list[kept] = runner
		end
	end
	list.has_gaps = false
end

-- Whatever is added from now on has its first update in the next step.
function entries.close_list(world)
	local list = lists[world]
	if not list then return end
	if list.has_gaps then close_gaps(list) end
	list.closed_at = #list
end

-- Whatever is added during the loop waits for the next one.
-- The entities in `unscaled`, if any, ignore the game's time scale, and get `unscaled_dt`.
function entries.each(world, name, dt, resumes, unscaled_dt, unscaled)
	local list = lists[world]
	if not list or not in_use[name] then return end
	if not resumes then
		if list.has_gaps and not list.closed_at then close_gaps(list) end
		list.done, list.last = 0, list.closed_at or #list
	end
	local own_dts = unscaled and {}
	if unscaled then for _, entity in ipairs(unscaled) do own_dts[entity] = unscaled_dt end end
	for i = list.done + 1, list.last do
		local runner = list[i]
		local script = runner.script
		local work = script[name]
		if work and runner.active and not script.broken then
			list.done, engine.current = i, runner
			if not own_dts then
				work(runner.self, dt)
			elseif own_dts[runner.entity] or dt > 0 or name ~= "fixed_update" then
				work(runner.self, own_dts[runner.entity] or dt)
			end
		end
	end
end

function entries.invoke(handle, ...)
	local callback = engine.callbacks[handle]
	local owner = callback and callback.owner
	if not owner or owner.failed or (owner.script and owner.script.broken) then return end
	engine.current = owner
	callback.work(owner.self, ...)
end

function entries.release(handle)
	local callback = engine.callbacks[handle]
	if callback then engine.callbacks[handle], callback.owner.callbacks[handle] = nil, nil end
end

-- Gives the changed files that have already run, modules first.
function entries.begin_reload(changed)
	reported = {}
	local files = {}
	for _, file in ipairs(changed) do
		if engine.module_names[file] then table.insert(files, 1, file) elseif scripts[file] then files[#files + 1] = file end
	end
	-- The fix for a failure may be in any file, so everything gets another try.
	for _, script in pairs(scripts) do script.broken = false end
	for _, list in pairs(lists) do
		for _, runner in ipairs(list) do
			runner.failed = false
			if runner.script.file == nil then runner.script.broken = false end
			refresh(runner)
		end
	end
	return files
end

function entries.reload_file(file)
	local script, world, owner = scripts[file], 1, nil
	for _, list in pairs(lists) do
		for _, runner in ipairs(list) do
			-- The file's top level is about to add its systems again.
			if runner.added_by == file then
				world = runner.world
				engine.remove_runner(runner)
			end
			if runner.script == script and not runner.removed then owner = owner or runner end
		end
	end
	engine.current = owner or { world = world, script = script or { file = file } }
	if engine.module_names[file] then engine.reload_module(file) else load_script(script) end
end

function entries.reload_instance(id, has_changed, properties)
	local instance = instances[id]
	for name, value in pairs(properties) do
		if instance.self[name] == nil then instance.self[name] = value end
	end
	if not instance.ready then return entries.start(id) end
	if has_changed then call(instance, "on_reload") end
end

-- By depth of the engine's calls into Lua: whose code was running before.
local outers = {}

-- After a failure: halts whoever failed. A runaway halts all of the file's instances, since each would run away in turn.
local function recover(depth, place, is_runaway)
	local culprit = engine.current
	engine.current = outers[depth]
	if settings.survives_errors and not is_runaway then
		-- As in Defold, only the call is lost, even if that was init.
		if culprit.ready == false and not culprit.script.broken then culprit.ready = true end
		if culprit.script then refresh(culprit) end
	elseif culprit ~= outers[depth] then
		culprit.failed, culprit.active = true, false
	end
	local script = culprit.script or {}
	if is_runaway then script.broken, engine.loading = true, {} end
	if place == "" then place = script.file or "" end
	local is_new = not reported[place]
	reported[place] = true
	return is_new, script.file
end

local function enter(depth, name, ...)
	if name == "recover" then return recover(depth, ...) end
	outers[depth] = engine.current
	local result = entries[name](...)
	engine.current = outers[depth]
	return result
end

return enter, engine.build, engine.split
