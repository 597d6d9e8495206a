import { bestLanguage } from '@diorama/engine/features/locale/codes';
import { stringsOf } from '@diorama/engine/features/locale/project-strings';
import type { Strings } from '@diorama/engine/features/locale/strings';
import type { ReactNode } from 'react';
import { useEditor, useEditorState, useFileChanges } from '../../core/context';
import { Button, Tip } from '../../ui/controls';
import { anchorOf, openMenu } from '../../ui/menu';

/** The project's tables, and the language that viewports show. That is undefined while there is none. */
export function usePreviewedStrings(): { strings: Strings; language: string | undefined } {
  const { project } = useEditor();
  useFileChanges();
  const { strings } = stringsOf(project);
  const wanted = useEditorState((state) => state.previewLanguage);
  return { strings, language: bestLanguage([wanted ?? ''], strings.languages) ?? strings.languages[0] };
}

export function LanguageButton(): ReactNode {
  const { store } = useEditor();
  const { strings, language } = usePreviewedStrings();
  if (language === undefined) return null;
  const entries = strings.languages.map((code) => ({
    label: `${strings.nameOf(code)} (${code})`,
    checked: code === language,
    run: () => store.setState({ previewLanguage: code }),
  }));
  return (
    <Tip text="The language that texts are shown in, and that Play starts in">
      <Button
        look="quiet"
        icon="languages"
        aria-label="Preview language"
        aria-haspopup="menu"
        onClick={(event) => openMenu(anchorOf(event.currentTarget), entries)}
      >
        {language}
      </Button>
    </Tip>
  );
}
