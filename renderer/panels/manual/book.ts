// The pages of `docs/`, as HTML with their headings, links and search.
import { Marked, type Token, type Tokens } from 'marked';
import MiniSearch from 'minisearch';

/** It lists every page, under a heading for each group. */
export const CONTENTS_PAGE = 'README.md';
/** Where the component types are explained that the manual does not know: those are the user's own. */
const OWN_COMPONENTS = 'typescript.md#components-and-systems';
/** They name everything, and would push the guides off the top of the results. */
const GENERATED_PAGES = ['components.md', 'script-api.md'];
const MAX_RESULTS = 30;
/** In characters. */
const [EXCERPT_BEFORE, EXCERPT_LENGTH] = [30, 130];

/** What lies between one heading and the next. */
export interface Section {
  /** Like `sprites.md#atlases`. */
  id: string;
  page: string;
  heading: string;
  text: string;
}

export interface Page {
  title: string;
  html: string;
  sections: Section[];
  /** The link targets, as the page writes them. */
  links: string[];
}

export interface Group {
  heading: string;
  /** 2 for start, guides and reference, and 3 for a subject among the guides. */
  depth: number;
  pages: string[];
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function plainText(tokens: readonly Token[]): string {
  const textOf = (token: Token): string => {
    if (token.type === 'html') return '';
    if (token.type === 'table')
      return (token as Tokens.Table).rows
        .flat()
        .map((cell) => `${plainText(cell.tokens)} `)
        .join('');
    if (token.type === 'list') return (token as Tokens.List).items.map((item) => `${plainText(item.tokens)} `).join('');
    return 'tokens' in token && token.tokens ? plainText(token.tokens) : 'text' in token ? token.text : ' ';
  };
  return tokens.map(textOf).join('');
}

/** Follows GitHub's rule for anchors, so that the same links work there. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

export class Book {
  readonly pages = new Map<string, Page>();
  readonly groups: Group[] = [];
  /** By component type, the section that says `<!-- components: type, type -->`. */
  readonly guides = new Map<string, string>();
  private index: MiniSearch<Section> | undefined;

  /** `sources` has each page's Markdown by its file's name, and `images` each picture's address by its path in a page. */
  constructor(sources: Record<string, string>, images: Record<string, string>) {
    for (const [name, source] of Object.entries(sources)) this.pages.set(name, this.read(name, source, images));
  }

  guideTo(componentType: string): string {
    const reference = this.pages
      .get('components.md')
      ?.sections.find(({ text }) => text.startsWith(`Type ${componentType}.`));
    return this.guides.get(componentType) ?? reference?.id ?? OWN_COMPONENTS;
  }

  /** The best first. A word may be cut short or slightly misspelt. */
  search(query: string): (Section & { excerpt: string })[] {
    if (!this.index) {
      this.index = new MiniSearch<Section>({ fields: ['heading', 'text'], storeFields: ['page', 'heading', 'text'] });
      this.index.addAll([...this.pages].flatMap(([name, { sections }]) => (name === CONTENTS_PAGE ? [] : sections)));
    }
    const [index, options] = [
      this.index,
      {
        prefix: true,
        fuzzy: (term: string): number => (term.length > 4 ? 0.2 : 0),
        boost: { heading: 4 },
        boostDocument: (id: string): number => (GENERATED_PAGES.includes(id.split('#')[0]) ? 0.5 : 1),
      },
    ];
    const withAll = index.search(query, { ...options, combineWith: 'AND' });
    return (withAll.length > 0 ? withAll : index.search(query, options))
      .slice(0, MAX_RESULTS)
      .map(({ id, page, heading, text, terms }) => {
        const found = text.toLowerCase().indexOf(terms[0]);
        const start = found > EXCERPT_BEFORE ? text.lastIndexOf(' ', found - EXCERPT_BEFORE) + 1 : 0;
        return { id, page, heading, text, excerpt: (start > 0 ? '…' : '') + text.slice(start, start + EXCERPT_LENGTH) };
      });
  }

  private read(name: string, source: string, images: Record<string, string>): Page {
    const ids = new Map<Token, string>();
    const marked = new Marked({
      // A package with its version, like name@1.2, would become an email address.
      tokenizer: { url: () => undefined },
      renderer: {
        // A page's only HTML is its comments. Anything else between angle brackets is text.
        html: ({ text }) => (text.startsWith('<!--') ? '' : escaped(text)),
        heading(token) {
          const { depth, tokens } = token;
          return `<h${depth + 1} data-section="${escaped(ids.get(token) ?? '')}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
        },
        image: ({ href, text }) => `<img src="${escaped(images[href] ?? href)}" alt="${escaped(text)}">`,
        code: ({ text }) =>
          `<div class="manual-code"><button type="button" class="button quiet" data-copy>Copy</button><pre tabindex="0">${escaped(text)}</pre></div>`,
      },
    });
    const tokens = marked.lexer(source);
    const [sections, links]: [Section[], string[]] = [[], []];
    for (const token of tokens) {
      if (token.type === 'heading') {
        const heading = plainText([token]);
        const first = `${name}#${anchorOf(heading)}`;
        let id = first;
        for (let count = 1; sections.some((other) => other.id === id); count++) id = `${first}-${count}`;
        ids.set(token, id);
        sections.push({ id, page: name, heading, text: '' });
        if (name === CONTENTS_PAGE && token.depth > 1) this.groups.push({ heading, depth: token.depth, pages: [] });
        continue;
      }
      const section = sections[sections.length - 1];
      section.text = `${section.text} ${plainText([token]).replace(/\s+/g, ' ')}`.trim();
      for (const type of /^<!-- components: (.*) -->/.exec(token.raw)?.[1].split(', ') ?? [])
        this.guides.set(type, section.id);
      void marked.walkTokens([token], (inner) => {
        if (inner.type !== 'link' && inner.type !== 'image') return;
        links.push(inner.href);
        if (name === CONTENTS_PAGE) this.groups.at(-1)?.pages.push(inner.href);
      });
    }
    return { title: sections[0].heading, html: marked.parser(tokens), sections, links };
  }
}
