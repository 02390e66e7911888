import { useEffect, useState } from 'react';
import { api } from './api.js';
import { Billing } from './Billing.jsx';
import { Item } from './Item.jsx';
import { Items } from './Items.jsx';
import { Login } from './Login.jsx';
import { Link, navigate, Redirect, usePath } from './router.jsx';
import { Toasts } from './toast.jsx';

export function App() {
  const [user, setUser] = useState();
  useEffect(() => {
    api('/api/me').then(
      (me) => setUser(me.user),
      () => setUser(null),
    );
  }, []);

  // Logging out by GET is common in older back ends.
  function logOut() {
    const leave = () => {
      setUser(null);
      navigate('/');
    };
    api('/api/logout').then(leave, () => {});
  }

  if (user === undefined) return <p>Loading…</p>;
  if (!user) return <Login onLogin={(me) => setUser(me.user)} />;
  return (
    <Toasts>
      <nav>
        <Link to="/items">Items</Link>
        <Link to="/billing">Billing</Link>
        <button onClick={logOut}>Log out</button>
      </nav>
      <main>
        <Page />
      </main>
    </Toasts>
  );
}

function Page() {
  const path = usePath();
  const id = /^\/items\/([^/]+)$/.exec(path)?.[1];
  if (id) return <Item id={id} />;
  if (path === '/items') return <Items />;
  if (path === '/billing') return <Billing />;
  return <Redirect to="/items" />;
}
