import { messageOf } from '@diorama/engine/base/problem';

export type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 410 | 413 | 500;

/** A request that is understood and declined. The message is for the user, and the status for HTTP. */
export class Refusal extends Error {
  readonly status: RefusalStatus;

  constructor(message: string, status: RefusalStatus = 400) {
    super(message);
    this.status = status;
  }
}

const NO_PERMISSION = 'Permission is denied. Check that the file and its folder are yours and not read-only.';
const SYSTEM_ERRORS: Record<string, string> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full. Free some space and try again.',
  EDQUOT: 'Your share of the disk is used up. Free some space and try again.',
  ENOENT: 'It does not exist.',
  EISDIR: 'It is a folder, not a file.',
  ENOTDIR: 'A part of the path is a file, not a folder.',
  EEXIST: 'A file is in the way of the path.',
  EBUSY: 'Another program is holding it. Close that program and try again.',
  ELOOP: 'Its links go round in a circle.',
  ENAMETOOLONG: 'The name is too long.',
};

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

/** A sentence for the user, in place of the system's error code. */
export const explain = (error: unknown): string => SYSTEM_ERRORS[codeOf(error)] ?? messageOf(error);

/** For `catch`: an absent file becomes undefined, and any other failure stays one. */
export function ifAbsent(error: unknown): undefined {
  if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
  throw error;
}
