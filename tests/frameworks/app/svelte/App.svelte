<script>
  import { copyBooks, countUnread, loadBooks, saveBooks, TOAST_MS } from '../books.js';

  const books = $state(loadBooks());
  let path = $state(location.pathname);
  let title = $state('');
  let filter = $state('all');
  let toast = $state('');
  let isBusy = $state(false);
  let isHelpOpen = $state(false);
  let isHintOpen = $state(false);
  let toastTimer;

  function navigate(event) {
    event.preventDefault();
    history.pushState(null, '', event.currentTarget.pathname);
    path = location.pathname;
  }

  async function add(event) {
    event.preventDefault();
    if (isBusy || !title.trim()) return;
    isBusy = true;
    books.push({ title: title.trim(), read: false });
    title = '';
    await saveBooks(books);
    if (BUG !== 'busy') isBusy = false;
  }

  function tick(event, book) {
    if (BUG === 'untickable') return event.preventDefault();
    book.read = !book.read;
    saveBooks(books);
  }

  async function copy() {
    toast = await copyBooks(books);
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast = ''), TOAST_MS);
  }

  function openHelp() {
    if (BUG === 'wrong-variable') isHintOpen = true;
    else isHelpOpen = true;
  }

  function portal(node) {
    document.body.append(node);
    return () => node.remove();
  }
</script>

<svelte:window onpopstate={() => (path = location.pathname)} />

<main>
  <h1>Reading list</h1>
  <nav>
    <a href="/" aria-current={path === '/' ? 'page' : undefined} onclick={navigate}>Books</a>
    <a href="/about" aria-current={path === '/about' ? 'page' : undefined} onclick={navigate}>About</a>
  </nav>
  {#if path === '/about'}
    <p>Your list is kept in this browser.</p>
  {:else}
    <section>
      <form onsubmit={add}>
        <label>Title <input required bind:value={title} /></label>
        <button>Add</button>
      </form>
      <label>
        Show
        <select bind:value={filter}>
          <option value="all">All</option>
          <option value="unread">Unread</option>
        </select>
      </label>
      <ul>
        {#each books as book (book)}
          {#if filter === 'all' || !book.read}
            <li>
              <label>
                <input type="checkbox" checked={book.read} onclick={(event) => tick(event, book)} />
                {book.title}
              </label>
            </li>
          {/if}
        {/each}
      </ul>
      <footer>
        <span>{countUnread(books)} to read</span>
        <button type="button" onclick={BUG === 'no-handler' ? undefined : copy}>Copy</button>
        <button type="button" onclick={openHelp}>Help</button>
      </footer>
    </section>
  {/if}
</main>
<div class="toasts" role="status">{toast}</div>
{#if isHelpOpen}
  <div class="backdrop" {@attach portal}>
    <div role="dialog" aria-modal="true" aria-label="Help">
      <p>Add a book, and tick it when you have read it.</p>
      <button type="button" onclick={() => (isHelpOpen = false)}>Close</button>
    </div>
  </div>
{/if}
