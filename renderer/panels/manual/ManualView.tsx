import './manual.css';
import { type MouseEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { create } from 'zustand';
import { writeClipboardText } from '../../core/editing/system-clipboard';
import { useManualRequest } from '../../core/manual';
import { IconButton, SearchInput } from '../../ui/controls';
import { toast } from '../../ui/toast';
import { CONTENTS_PAGE } from './book';
import { BOOK } from './docs';

/** `scrollTop` is known once the reader has scrolled it, and then counts in place of the link's anchor. */
interface Visit {
  link: string;
  scrollTop?: number;
}

/** As a browser's, with the present visit at `at`. It outlives the panel. */
const useTrail = create<{ visits: Visit[]; at: number }>(() => ({ visits: [{ link: CONTENTS_PAGE }], at: 0 }));

const pageOf = (link: string): string => link.split('#')[0];

const visit = (link: string): void =>
  useTrail.setState(({ visits, at }) => ({ visits: [...visits.slice(0, at + 1), { link }], at: at + 1 }));

function Contents({ page }: { page: string }): ReactNode {
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (page !== CONTENTS_PAGE) current.current?.scrollIntoView({ block: 'nearest' });
  }, [page]);
  const entry = (name: string, title = BOOK.pages.get(name)?.title): ReactNode => (
    <button
      key={name}
      ref={name === page ? current : undefined}
      type="button"
      className="manual-entry"
      aria-current={name === page ? 'page' : undefined}
      onClick={() => visit(name)}
    >
      {title}
    </button>
  );
  return (
    <nav className="manual-list" aria-label="Pages of the manual">
      {entry(CONTENTS_PAGE, 'Contents')}
      {BOOK.groups.map(({ heading, depth, pages }) => (
        <div key={heading}>
          <div className="manual-group" data-depth={depth}>
            {heading}
          </div>
          {pages.map((name) => entry(name))}
        </div>
      ))}
    </nav>
  );
}

function Results({ results, link }: { results: ReturnType<typeof BOOK.search>; link: string }): ReactNode {
  return (
    <nav className="manual-list" aria-label="Results">
      {results.length === 0 && <p className="faint">No page has that. Try another word for it.</p>}
      {results.map(({ id, page, heading, excerpt }) => (
        <button
          key={id}
          type="button"
          className="manual-entry"
          aria-current={id === link ? 'page' : undefined}
          onClick={() => visit(id)}
        >
          <strong>{[...new Set([BOOK.pages.get(page)?.title, heading])].join(' › ')}</strong>
          <span className="faint manual-excerpt">{excerpt}</span>
        </button>
      ))}
    </nav>
  );
}

/** The editor's window never leaves its own page, so a link to the web is copied. */
function followClick(event: MouseEvent, page: string): void {
  const target = event.target as HTMLElement;
  const link = target.closest('a')?.getAttribute('href');
  const copied = target.matches('[data-copy]') ? target.nextElementSibling?.textContent : link?.includes(':') && link;
  if (link) event.preventDefault();
  if (event.type !== 'click') return;
  if (copied) {
    writeClipboardText(copied);
    toast('info', link ? `Copied ${link}. Paste it into your browser.` : 'Copied the code.');
  } else if (link) visit(link.startsWith('#') ? page + link : link);
}

export function ManualView(): ReactNode {
  const { visits, at } = useTrail();
  const { request } = useManualRequest();
  const [query, setQuery] = useState('');
  const results = useMemo(() => (query.trim() === '' ? undefined : BOOK.search(query)), [query]);
  const [article, search] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];
  const present = visits[at];
  const page = pageOf(present.link);
  const html = useMemo(() => ({ __html: BOOK.pages.get(page)?.html ?? '' }), [page]);

  useEffect(() => {
    if (!request) return;
    useManualRequest.setState({ request: undefined });
    // The dock puts a panel into the page only after it has rendered.
    if ('search' in request) requestAnimationFrame(() => search.current?.select());
    else {
      setQuery('');
      visit('link' in request ? request.link : BOOK.guideTo(request.componentType));
    }
  }, [request, search]);

  // A tab that is behind another loses its scroll position, so this also runs whenever it gets a size again.
  useLayoutEffect(() => {
    const element = article.current as HTMLElement;
    const place = (): void => {
      const heading = element.querySelector<HTMLElement>(`[data-section="${CSS.escape(present.link)}"]:not(h2)`);
      element.scrollTop = present.scrollTop ?? (heading ? heading.offsetTop - 12 : 0);
    };
    const resizes = new ResizeObserver(place);
    resizes.observe(element);
    // Pictures above the heading push it down as they load.
    element.addEventListener('load', place, true);
    return () => {
      resizes.disconnect();
      element.removeEventListener('load', place, true);
    };
  }, [present, article]);

  return (
    <div className="manual">
      <div className="manual-side">
        <div className="manual-tools">
          <IconButton
            small
            icon="arrow-left"
            label="Back"
            disabled={at === 0}
            onClick={() => useTrail.setState({ at: at - 1 })}
          />
          <IconButton
            small
            icon="arrow-right"
            label="Forward"
            disabled={at === visits.length - 1}
            onClick={() => useTrail.setState({ at: at + 1 })}
          />
          <SearchInput
            ref={search}
            label="Search the manual"
            placeholder="Search"
            value={query}
            onChange={setQuery}
            onKeyDown={({ key }) => key === 'Enter' && results?.[0] && visit(results[0].id)}
          />
        </div>
        {results ? <Results results={results} link={present.link} /> : <Contents page={page} />}
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the clicks are those of its links and buttons, which keys also make */}
      <article
        ref={article}
        className="manual-page"
        aria-label={BOOK.pages.get(page)?.title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keys
        tabIndex={0}
        onClick={(event) => followClick(event, page)}
        onAuxClick={(event) => followClick(event, page)}
        onScrollEnd={({ currentTarget }) =>
          currentTarget.clientHeight > 0 && Object.assign(present, { scrollTop: currentTarget.scrollTop })
        }
        // biome-ignore lint/security/noDangerouslySetInnerHtml: the pages are our own, and built in
        dangerouslySetInnerHTML={html}
      />
    </div>
  );
}
