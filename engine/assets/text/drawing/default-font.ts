/*! Inter: Copyright 2016 The Inter Project Authors (https://github.com/rsms/inter).
 * This Font Software is licensed under the SIL Open Font License, Version 1.1 (https://openfontlicense.org). */
import dataUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { DEFAULT_FONT } from '../style';

export const FONTS = { [DEFAULT_FONT]: dataUrl.slice(dataUrl.indexOf(',') + 1) };
