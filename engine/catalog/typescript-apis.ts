import type { Feature } from './feature';

/** What every feature adds to the `diorama` module. */
export const TYPESCRIPT_APIS = Object.values(
  import.meta.glob<NonNullable<Feature['typescriptApi']>>('../{scripting,assets,features}/**/typescript-api.ts', {
    import: 'typescriptApi',
    eager: true,
  }),
);
