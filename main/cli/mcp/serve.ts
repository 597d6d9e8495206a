import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { VERSION } from '../../installation';
import { openProjectFolder } from '../../projects/open-folder';
import type { RunLimits } from '../run';
import { addEditingTools } from './editing-tools';
import { addPlayingTools } from './playing-tools';
import { addReadingTools } from './reading-tools';

const INSTRUCTIONS = `This is one project of Diorama, an editor and engine for 2D games. Paths start with a slash, at the project's folder. x goes right and y up, in pixels.
Change scenes with edit, and not by writing their JSON: commands keep references right, and the user can undo them. Look up a component's fields with schemas, and script functions with manual.
The same seed and input always give the same play, so run, why and picture can look at one play in turn.`;

/** `diorama mcp`. It serves until its standard input closes, and nothing else may write to standard output. */
export async function serveAssistant(typed: string, limits: RunLimits): Promise<void> {
  const { dir } = await openProjectFolder(typed);
  const server = new McpServer({ name: 'diorama', version: VERSION }, { instructions: INSTRUCTIONS });
  addReadingTools(server, dir);
  addEditingTools(server, dir);
  addPlayingTools(server, dir, limits);
  await server.connect(new StdioServerTransport());
}
