import { useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { copyBooks, countUnread, loadBooks, saveBooks, TOAST_MS } from '../books.js';

export function App() {
  const [books, setBooks] = useState(loadBooks);
  const [path, setPath] = useState(location.pathname);
  const [title, setTitle] = useState('');
  const [filter, setFilter] = useState('all');
  const [toast, setToast] = useState('');
  const [isBusy, setBusy] = useState(false);
  const [isHelpOpen, setHelpOpen] = useState(false);
  const [, setHintOpen] = useState(false);
  const toastTimer = useRef();

  useEffect(() => {
    const follow = () => setPath(location.pathname);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  function navigate(event) {
    event.preventDefault();
    history.pushState(null, '', event.currentTarget.pathname);
    setPath(location.pathname);
  }

  function keep(next) {
    setBooks(next);
    return saveBooks(next);
  }

  async function add(event) {
    event.preventDefault();
    if (isBusy || !title.trim()) return;
    setBusy(true);
    setTitle('');
    await keep([...books, { title: title.trim(), read: false }]);
    if (BUG !== 'busy') setBusy(false);
  }

  function tick(ticked) {
    if (BUG === 'untickable') return;
    keep(books.map((book) => (book === ticked ? { ...book, read: !book.read } : book)));
  }

  async function copy() {
    setToast(await copyBooks(books));
    clearTimeout(toastTimer.current);
    toastTimer.current = setTimeout(() => setToast(''), TOAST_MS);
  }

  return (
    <>
      <main>
        <h1>Reading list</h1>
        <nav>
          <a href="/" aria-current={path === '/' ? 'page' : undefined} onClick={navigate}>
            Books
          </a>
          <a href="/about" aria-current={path === '/about' ? 'page' : undefined} onClick={navigate}>
            About
          </a>
        </nav>
        {path === '/about' ? (
          <p>Your list is kept in this browser.</p>
        ) : (
          <section>
            <form onSubmit={add}>
              <label>
                Title <input required value={title} onChange={(event) => setTitle(event.target.value)} />
              </label>
              <button>Add</button>
            </form>
            <label>
              Show{' '}
              <select value={filter} onChange={(event) => setFilter(event.target.value)}>
                <option value="all">All</option>
                <option value="unread">Unread</option>
              </select>
            </label>
            <ul>
              {books.map(
                (book, index) =>
                  (filter === 'all' || !book.read) && (
                    <li key={index}>
                      <label>
                        <input type="checkbox" checked={book.read} onChange={() => tick(book)} /> {book.title}
                      </label>
                    </li>
                  ),
              )}
            </ul>
            <footer>
              <span>{`${countUnread(books)} to read`}</span>
              <button type="button" onClick={BUG === 'no-handler' ? undefined : copy}>
                Copy
              </button>
              <button type="button" onClick={() => (BUG === 'wrong-variable' ? setHintOpen(true) : setHelpOpen(true))}>
                Help
              </button>
            </footer>
          </section>
        )}
      </main>
      <div className="toasts" role="status">
        {toast}
      </div>
      {isHelpOpen &&
        createPortal(
          <div className="backdrop">
            <div role="dialog" aria-modal="true" aria-label="Help">
              <p>Add a book, and tick it when you have read it.</p>
              <button type="button" onClick={() => setHelpOpen(false)}>
                Close
              </button>
            </div>
          </div>,
          document.body,
        )}
    </>
  );
}
