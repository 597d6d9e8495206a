import type { Action } from '../core/action';
import type { DocumentContribution, PanelDefinition } from '../core/contribution-points';
import type { EditContribution } from '../core/editing/edit-redirect';
import type { Editor } from '../core/editor';
import type { FieldContribution } from '../fields/widgets';
import type { PropertiesContribution } from '../panels/properties/contributions';
import type { ViewportContribution } from '../viewport/contributions';

/** What a folder here exports from `editor.ts` as `featureEditor`. Only a feature with special tools needs one. */
export interface FeatureEditor
  extends DocumentContribution,
    EditContribution,
    FieldContribution,
    ViewportContribution,
    PropertiesContribution {
  /** Runs for as long as a project is open. Returns what stops it. */
  watch?(editor: Editor): () => void;
  panels?: PanelDefinition[];
  actions?: Action[];
}
