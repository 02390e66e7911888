// The data and the calls on it. It knows nothing of HTTP.
const NAMES = ['Packing tape, heavy duty', 'Cardboard boxes, large', 'Bubble wrap roll'];

export function freshStock() {
  return {
    items: NAMES.map((name, index) => ({ id: index + 1, name, qty: 10 * (index + 1) })),
    nextId: NAMES.length + 1,
  };
}

/** Changes `stock` in place, and returns a status with its data. */
export function callStock(stock, method, path, body) {
  if (path === '/api/pay') return [200, {}];
  if (path === '/api/items') {
    if (method !== 'POST') return [200, stock.items];
    stock.items.push({ id: stock.nextId++, name: body.name, qty: 0 });
    return [200, stock.items.at(-1)];
  }
  const [, id, isFile] = /^\/api\/items\/(\d+)(\/file)?$/.exec(path) ?? [];
  const item = stock.items.find((one) => one.id === Number(id));
  if (!item) return [404, { error: 'no such item' }];
  if (isFile) item.file = body.file;
  else if (method === 'PUT') item.name = body.name;
  else if (method === 'DELETE') stock.items = stock.items.filter((one) => one !== item);
  return [200, item];
}
