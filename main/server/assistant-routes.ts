import type { AssistantAsk } from '@diorama/engine/host/assistant';
import type { Handler } from 'hono';
import { Refusal } from '../refusal';
import { NO_WINDOW_STATUS } from './assistant-relay';
import { bodyOf, projectOf, textIn } from './requests';
import type { Workspace } from './workspace';

/** For `diorama mcp`, which names the folder that it means. */
export const askEditor =
  (workspace: Workspace): Handler =>
  async (context) => {
    const body = await bodyOf(context);
    const { project } = workspace;
    if (project?.folder.dir !== textIn(body, 'dir'))
      throw new Refusal('That project is not open here.', NO_WINDOW_STATUS);
    return Response.json(await project.assistants.ask(body.ask as AssistantAsk));
  };

export const takeAnswer =
  (workspace: Workspace): Handler =>
  async (context) => {
    const body = await bodyOf(context);
    const error = body.error === undefined ? undefined : textIn(body, 'error');
    projectOf(workspace, context).assistants.answer(textIn(body, 'askId'), body.answer, error);
    return Response.json({});
  };
