// BUG is filled in by the bundler, and the minifier drops the branches that are not taken.
import { useCallback, useEffect, useState } from 'react';
import { api } from './api.js';
import { Link } from './router.jsx';
import { useToast } from './toast.jsx';

export function Items() {
  const toast = useToast();
  const [items, setItems] = useState(null);
  const [query, setQuery] = useState('');
  const [name, setName] = useState('');
  const [isDescending, setDescending] = useState(false);
  const [showsHelp, setShowsHelp] = useState(false);

  const load = () => api('/api/items').then(setItems, () => toast('Could not load items'));
  useEffect(() => void load(), []);

  const toggleHelp = BUG === 'dead' ? useCallback(() => setShowsHelp(showsHelp), []) : () => setShowsHelp(!showsHelp);
  const flipOrder =
    BUG === 'once' ? useCallback(() => setDescending(!isDescending), []) : () => setDescending(!isDescending);

  async function add(event) {
    event.preventDefault();
    try {
      await api('/api/items', 'POST', { name });
      setName('');
      if (BUG !== 'stale') await load();
      toast('Item added');
    } catch {
      toast('Could not add the item');
    }
  }

  async function remove(item) {
    if (!confirm(`Delete ${item.name}? This cannot be undone.`)) return;
    try {
      await api(`/api/items/${item.id}`, 'DELETE');
      await load();
      toast('Item deleted');
    } catch {
      toast('Could not delete the item');
    }
  }

  if (!items) return <p>Loading…</p>;
  const shown = items
    .filter((item) => item.name.toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => (isDescending ? -1 : 1) * a.name.localeCompare(b.name));
  return (
    <>
      <h1>Items</h1>
      <form onSubmit={add} className="bar">
        <label>
          New item <input value={name} onChange={(event) => setName(event.target.value)} required />
        </label>
        <button>Add</button>
      </form>
      <div className="bar">
        <label>
          Search <input type="search" value={query} onChange={(event) => setQuery(event.target.value)} />
        </label>
        <button onClick={flipOrder}>{isDescending ? 'Sort A to Z' : 'Sort Z to A'}</button>
        <button onClick={toggleHelp}>Help</button>
      </div>
      {showsHelp && <p>Open an item to rename it or attach a file.</p>}
      {BUG === 'empty' || shown.length > 0 ? <p>First: {shown[0].name}</p> : <p>No items.</p>}
      <ul className={BUG === 'overlap' ? 'list tight' : 'list'}>
        {shown.map((item) => (
          <li key={item.id}>
            <Link to={`/items/${item.id}`}>{item.name}</Link>
            <span className="qty">{item.qty} in stock at the main depot</span>
            <button onClick={() => remove(item)}>Delete</button>
          </li>
        ))}
      </ul>
    </>
  );
}
