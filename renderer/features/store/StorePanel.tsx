import './store.css';
import { own } from '@diorama/engine/base/json';
import { createElement, type ReactNode, useState } from 'react';
import * as z from 'zod/mini';
import { WhyButton } from '../../game/debug/WhyButton';
import { ExpectationList } from '../../game/Expectations';
import { PlayPanel } from '../../game/PlayPanel';
import { usePlayMode } from '../../game/play-mode';
import { useGameAnswer } from '../../game/use-game-answer';
import { EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { NameInput } from '../../ui/NameInput';
import { toast } from '../../ui/toast';
import { VALUE_TEXT } from './value-text';

const MAX_ROWS = 200;
const VALUES = z.array(z.object({ name: z.string(), text: z.string(), isEditable: z.boolean() }));
const SNAPSHOT = z.object({ frame: z.int(), values: z.record(z.string(), z.json()) });

/** A long name wraps after its separators, and in mid-word only if one part is too long. */
function WrappingName({ name }: { name: string }): ReactNode {
  return name.split(/(?<=[./_])/).flatMap((part, key) => [part, createElement('wbr', { key })]);
}

function Values(): ReactNode {
  const { play, rewind } = usePlayMode();
  const values = useGameAnswer(play, ['store', 'values'], VALUES);
  const [search, setSearch] = useState('');
  if (values === undefined) return null;
  if (!values?.length) {
    const hint = 'Scripts put values here with store.set. Starting values are in the project settings.';
    return <EmptyState icon="database" title="The store is empty" hint={hint} />;
  }
  const set = (name: string, text: string): void => {
    const value = VALUE_TEXT.parse(text);
    if (value === undefined) toast('warning', `${text} is not ${VALUE_TEXT.expected}, so the old value stays.`);
    else void play.request('store', 'set', { name, value });
  };
  const expectValue = async (name: string): Promise<void> => {
    play.send({ type: 'pause' });
    const now = SNAPSHOT.safeParse(await play.request('store', 'snapshot', null)).data;
    const value = own(now?.values, name);
    if (now && value !== undefined) rewind.expect({ frame: now.frame, store: name, value });
  };
  const found = values.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <>
      <div className="toolbar">
        <SearchInput label="Find a value" value={search} onChange={setSearch} />
      </div>
      <div className="panel-body store-values">
        {found.slice(0, MAX_ROWS).map(({ name, text, isEditable }) => (
          <div key={name} className="field">
            <span className="field-label" title={name}>
              <WrappingName name={name} />
            </span>
            <div className="field-controls">
              <NameInput label={name} name={text} readOnly={!isEditable} rename={(to) => set(name, to)} />
              <WhyButton subject={{ id: '', path: [name] }} label={name} isNumber={Number.isFinite(Number(text))} />
              <IconButton small icon="flag" label={`Expect ${name} in a test`} onClick={() => expectValue(name)} />
            </div>
          </div>
        ))}
        {found.length > MAX_ROWS && <p className="faint">Search to see the other {found.length - MAX_ROWS}.</p>}
        <ExpectationList />
      </div>
    </>
  );
}

export function StorePanel(): ReactNode {
  const hint = 'Press Play to watch its values, and to change them.';
  return (
    <PlayPanel label="Store" idle={<EmptyState icon="database" title="The store of a playing game" hint={hint} />}>
      <Values />
    </PlayPanel>
  );
}
