import type { Authoring } from '../../document/model/feature-schema';
import { checkAgainstGame, checkMarkup } from './checks';

export const authoring: Authoring = { checkScene: checkMarkup, checkBuilt: checkAgainstGame };
