import { type Files, startGame } from './projects';

export const scripted = (id: string, file: string, components: unknown[] = [], rest: object = {}) => ({
  id,
  components: [{ id: 'script', file }, ...components],
  ...rest,
});

/** A game whose object `/hero` runs this source, beside any other components, objects and files. */
export function startLua(
  source: string,
  extra: { components?: unknown[]; objects?: unknown[]; files?: Files; seed?: number } = {},
) {
  const objects = [scripted('hero', '/hero.lua', extra.components), ...(extra.objects ?? [])];
  return startGame(objects, { '/hero.lua': source, ...extra.files }, extra.seed);
}

/** What the body of an `init` prints, with values apart by spaces. It throws if the game reports anything. */
export async function printed(body: string, extra?: Parameters<typeof startLua>[1]) {
  const { log, problems } = await startLua(`function init(self) ${body} end`, extra);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return log.map((line) => line.replaceAll('\t', ' '));
}

/** The files that make a test's project follow Defold's rules. */
export const DEFOLD_RULES: Files = { '/diorama.json': { format: 1, name: 'Test', defoldRules: true } };

/** The body of a Lua function, and what it returns, with values apart by spaces. One that fails gives `error`. */
export type Row = readonly [name: string, code: string, result: string];

/** Lua source whose `run_rows()` prints one line for each row. It is plain Lua 5.1, so other interpreters can run it. */
export const rowRunner = (rows: readonly Row[]): string => `
  local function show(name, is_done, ...)
    local parts = {}
    for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
    print(name .. ": " .. (is_done and table.concat(parts, " ") or "error"))
  end
  function run_rows()
    ${rows.map(([name, code]) => `show([=[${name}]=], pcall(function() return assert(loadstring([===[${code}]===], "=row"))() end))`).join('\n')}
  end`;

export const expectedLines = (rows: readonly Row[]): string[] => rows.map(([name, , result]) => `${name}: ${result}`);
