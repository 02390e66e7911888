<script setup>
import { onMounted, onUnmounted, reactive, ref } from 'vue';
import { copyBooks, countUnread, loadBooks, saveBooks, TOAST_MS } from '../books.js';

const books = reactive(loadBooks());
const path = ref(location.pathname);
const title = ref('');
const filter = ref('all');
const toast = ref('');
const isBusy = ref(false);
const isHelpOpen = ref(false);
const isHintOpen = ref(false);
let toastTimer;

const follow = () => (path.value = location.pathname);
onMounted(() => addEventListener('popstate', follow));
onUnmounted(() => removeEventListener('popstate', follow));

function navigate(event) {
  history.pushState(null, '', event.currentTarget.pathname);
  follow();
}

async function add() {
  if (isBusy.value || !title.value.trim()) return;
  isBusy.value = true;
  books.push({ title: title.value.trim(), read: false });
  title.value = '';
  await saveBooks(books);
  if (BUG !== 'busy') isBusy.value = false;
}

function tick(event, book) {
  if (BUG === 'untickable') return event.preventDefault();
  book.read = !book.read;
  saveBooks(books);
}

async function copy() {
  toast.value = await copyBooks(books);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.value = ''), TOAST_MS);
}
const copyListeners = BUG === 'no-handler' ? {} : { click: copy };

function openHelp() {
  if (BUG === 'wrong-variable') isHintOpen.value = true;
  else isHelpOpen.value = true;
}
</script>

<template>
  <main>
    <h1>Reading list</h1>
    <nav>
      <a href="/" :aria-current="path === '/' ? 'page' : undefined" @click.prevent="navigate">Books</a>
      <a href="/about" :aria-current="path === '/about' ? 'page' : undefined" @click.prevent="navigate">About</a>
    </nav>
    <p v-if="path === '/about'">Your list is kept in this browser.</p>
    <section v-else>
      <form @submit.prevent="add">
        <label>Title <input v-model="title" required /></label>
        <button>Add</button>
      </form>
      <label>
        Show
        <select v-model="filter">
          <option value="all">All</option>
          <option value="unread">Unread</option>
        </select>
      </label>
      <ul>
        <template v-for="(book, index) in books" :key="index">
          <li v-if="filter === 'all' || !book.read">
            <label><input type="checkbox" :checked="book.read" @click="tick($event, book)" /> {{ book.title }}</label>
          </li>
        </template>
      </ul>
      <footer>
        <span>{{ countUnread(books) }} to read</span>
        <button type="button" v-on="copyListeners">Copy</button>
        <button type="button" @click="openHelp">Help</button>
      </footer>
    </section>
  </main>
  <div class="toasts" role="status">{{ toast }}</div>
  <Teleport to="body">
    <div v-if="isHelpOpen" class="backdrop">
      <div role="dialog" aria-modal="true" aria-label="Help">
        <p>Add a book, and tick it when you have read it.</p>
        <button type="button" @click="isHelpOpen = false">Close</button>
      </div>
    </div>
  </Teleport>
</template>
