import type { Json } from '../base/json';
import type { Problem } from '../base/problem';

/** What `diorama mcp` asks of the editor that has its project open. */
export type AssistantAsk =
  { type: 'edit'; scene: string; label: string; commands: Json[] } | { type: 'save' } | { type: 'state' };

export interface AssistantAnswers {
  /** With `isRefused` nothing has changed. Otherwise these are the problems that the edit has brought. */
  edit: { isRefused: boolean; problems: Problem[] };
  save: { unsaved: string[] };
  state: {
    activeScene: string | undefined;
    /** Ids in that scene, each as `object` or `object#component`. */
    selection: string[];
    /** By path, the text of each document with unsaved edits, or null for a deleted file. */
    unsaved: Record<string, string | null>;
    /** Assets that are not on disk under their paths yet. */
    unsavedAssets: string[];
  };
}

/** A line of `GET /api/events?asks=1`. The page answers with `POST /api/assistant/answer`. */
export type AskEvent = { askId: string; ask: AssistantAsk };
