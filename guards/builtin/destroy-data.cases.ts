import { bash, cmd, mcp, powershell, script, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      psql "$DB" -c "drop database shop"
      mysql -u root -e 'TRUNCATE TABLE orders'
      sqlite3 app.db "DELETE FROM users;"
      psql -c 'BEGIN; ALTER TABLE users DROP COLUMN email; COMMIT'
      echo 'DROP TABLE orders;' | psql shop
      docker exec db psql -U app -c 'DROP SCHEMA public CASCADE'
      dropdb shop
      redis-cli -n 2 FLUSHALL
      mongosh shop --eval 'db.orders.drop()'
      npx prisma migrate reset --force
      bundle exec rails db:drop
      python manage.py flush --noinput
      python3 -c "import sqlite3; sqlite3.connect('app.db').execute('DROP TABLE users')"
      bundle exec rails runner 'User.delete_all'
      python manage.py shell -c "User.objects.all().delete()"
      python manage.py migrate shop zero
      echo flushall | redis-cli
      echo 'DROP TABLE users' | npx prisma db execute --stdin
    `,
    ...powershell`
      Invoke-Sqlcmd -Query "DROP TABLE dbo.Orders"
    `,
    ...cmd`
      sqlcmd -S localhost -Q "DROP DATABASE Shop"
    `,
    script('bash', "psql shop <<'SQL'", '-- start again', 'DROP TABLE orders;', 'SQL'),
    mcp('postgres', 'query', { sql: 'drop table orders' }),
  ],
  passes: [
    ...bash`
      psql -c "SELECT 'x; DROP TABLE y'"
      psql -c 'SELECT truncate_at, dropped FROM logs -- drop table later'
      mysql -e 'SELECT TRUNCATE(price, 1) FROM items'
      sqlite3 app.db .tables
      grep -rn "DROP TABLE" migrations
      echo 'DROP TABLE old;' > migrations/002.sql
      redis-cli get flushall
      npx prisma migrate dev
      sqlite3 :memory: "create table t(a); drop table t"
      python3 -c "import sqlite3; sqlite3.connect(':memory:').execute('DROP TABLE IF EXISTS t')"
      rails runner 'puts User.count'
    `,
    ...cmd`
      sqlcmd -Q "SELECT 1"
    `,
    mcp('github', 'search_code', { query: 'drop table orders' }),
  ],
} satisfies GuardTable;
