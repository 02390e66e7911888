import { useEffect, useState } from 'react';
import { api, request } from './api.js';
import { Link } from './router.jsx';
import { useToast } from './toast.jsx';

export function Item({ id }) {
  const toast = useToast();
  const [item, setItem] = useState();
  useEffect(() => {
    api(`/api/items/${id}`).then(setItem, () => setItem(null));
  }, [id]);

  async function save(event) {
    event.preventDefault();
    try {
      await (BUG === 'saved500' ? request : api)(`/api/items/${id}`, 'PUT', { name: item.name });
      toast('Saved');
    } catch {
      toast('Could not save');
    }
  }

  async function attach(event) {
    const [file] = event.target.files;
    if (!file) return;
    try {
      setItem(await api(`/api/items/${id}/file`, 'POST', { file: file.name, text: await file.text() }));
      toast('File attached');
    } catch {
      toast('Could not attach the file');
    }
  }

  if (item === undefined) return <p>Loading…</p>;
  if (item === null)
    return (
      <p>
        No such item. <Link to="/items">Back to items</Link>
      </p>
    );
  return (
    <>
      <h1>Edit item {id}</h1>
      <form onSubmit={save} className="stack">
        <label>
          Name <input value={item.name} onChange={(event) => setItem({ ...item, name: event.target.value })} required />
        </label>
        <button>Save</button>
        <label>
          Attachment <input type="file" onChange={attach} />
        </label>
        {item.file && <p>Attached: {item.file}</p>}
      </form>
    </>
  );
}
