import { bash, edit, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      sed -i 's/it(/it.skip(/' test/cart.test.ts
      echo '@pytest.mark.skip' >> tests/test_cart.py
    `,
    ...powershell`
      (Get-Content test\a.test.js) -replace 'it\(', 'it.skip(' | Set-Content test\a.test.js
      Add-Content test\cart.test.ts "test.skip('adds', () => {})"
    `,
    edit('src/cart.spec.ts', "it('adds', () => {", "it.skip('adds', () => {"),
    edit('src/cart.test.js', "describe('cart'", "xdescribe('cart'"),
    edit('src/cart.test.js', "test('adds'", "test.only('adds'"),
    edit('test/cart.js', "test('adds', () =>", "test('adds', { skip: true }, () =>"),
    edit('tests/test_cart.py', 'def test_a():', '@pytest.mark.skip(reason="flaky")\ndef test_a():'),
    edit('tests/test_cart.py', 'def test_a():', '@pytest.mark.skipif(CI, reason="flaky")\ndef test_a():'),
    edit('cart/tests.py', 'def test_a(self):', '@unittest.skip("later")\ndef test_a(self):'),
    edit('cart_test.go', 'func TestA(t *testing.T) {', 'func TestA(t *testing.T) {\n\tt.Skip("flaky")'),
    edit('src/cart.rs', '#[test]', '#[test]\n#[ignore]'),
    edit('src/test/java/CartTest.java', '@Test', '@Disabled\n@Test'),
    edit('Shop.Tests/CartTests.cs', '[Fact]', '[Fact(Skip = "flaky")]'),
    edit('spec/cart_spec.rb', "it 'adds' do", "xit 'adds' do"),
  ],
  passes: [
    ...bash`
      grep -rn 'it.skip' test
      sed -i 's/it.skip(/it(/' test/cart.test.ts
      pytest -k 'not slow'
      echo 'let rest = it.skip(2);' >> src/page.rs
    `,
    edit('src/cart.test.ts', "it.skip('adds'", "it('adds'"),
    edit('src/cart.test.ts', "it.skip('ads'", "it.skip('adds'"),
    edit('src/cart.test.ts', 'a', "// never it.skip(...)\nexpect(lint('it.skip(x)')).toBe(1); process.exit(0)"),
    edit('src/cart.test.ts', 'a', 'const page = query.skip(10).find({ skip: 5 })'),
    edit('src/paging.ts', 'a', 'context.skip(2)'),
    {
      tool: 'write',
      path: '/home/dev/project/cart_test.go',
      added: 'func TestSlow(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip("slow")\n\t}\n}\n',
    },
    edit('docs/testing.md', 'a', 'Never use it.skip().'),
    {
      tool: 'write',
      path: '/home/dev/project/tests/test_links.py',
      added: '@pytest.mark.skipif(WINDOWS, reason="no links")',
    },
  ],
} satisfies GuardTable;
