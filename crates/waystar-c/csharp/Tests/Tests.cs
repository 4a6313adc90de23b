// Runs against the packed library. Its argument is the list of public names, api/csharp.txt.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Waystar;

const double Wall = double.PositiveInfinity;

static void Check(bool holds, [CallerArgumentExpression("holds")] string text = "")
{
    if (!holds) throw new Exception(text);
}

static bool Fails(ErrorKind kind, Action call)
{
    try { call(); }
    catch (WaystarException error) { return error.Kind == kind && error.Message != ""; }
    return false;
}

Cell a = (0, 0), b = (4, 0), door = (2, 2);
var grid = new Grid(5, 3);
grid.Fill((2, 0), (2, 1), Wall);
Check(grid.FindAnyAnglePath((0.0, 0.0), (4.0, 0.0)).Path[1] == new Point(1.5, 1.5));
Check(grid.FindPath(a, b, new Options().Smooth()).Waypoints.Length >= 3);
grid.SetRules(new Rules().Diagonal(Diagonal.Never));
var result = grid.FindPath(a, b);
Check(result.Status == Status.Found && result.Cost == 8 && result.Path[4] == door && result.IsOptimal);

var shut = new Options().Avoid(new[] { door });
Check(grid.FindPath(a, b, shut, result) == result && result.Reason == "disconnected" && result.Path.IsEmpty);
void Repeat() { for (var i = 0; i < 1000; i++) grid.FindPath(a, b, i % 2 == 0 ? shut : null, result); }
Repeat();
var before = GC.GetAllocatedBytesForCurrentThread();
Repeat();
var garbage = GC.GetAllocatedBytesForCurrentThread() - before;
Check(garbage == 0, $"{garbage} bytes of garbage");

// Every choice has a name that C knows.
foreach (var rule in Enum.GetValues<Diagonal>()) new Rules().Diagonal(rule);
foreach (var charge in Enum.GetValues<Charge>()) new Rules().Charge(charge);
foreach (var heading in Enum.GetValues<Heading>()) new Options().Facing(heading);
foreach (var layout in Enum.GetValues<Hex>()) new Grid(4, 4).SetHex(layout);
foreach (var axes in Enum.GetValues<Wrap>()) new Grid(4, 4).SetWrap(axes);

Check(grid.PlanAgents(new[] { a, b }, new[] { b, a }).Paths[1][^1] == a);
Check(!grid.CanSee(a, b) && grid.CanStand(a) && grid.FirstBlocked(new Cell[] { (1, 0), (2, 0) }) == 1);
var (search, field) = (grid.SlicedSearch(a, new[] { b }), grid.FieldTo(new[] { b }, values: new[] { 2.0 }, sliced: true));
Check(search.Resume(grid, 1) == null && field.Resume(grid) && field.Cost(a) == 10);
Check(grid.FieldFrom(new[] { a }).Cost(b) == 8);
grid.AddLink(a, b, 3);
Check(search.Resume(grid, 1000) is { Cost: 3 } linked && linked.Links[0] == 1);
Check(field.Resume(grid) && field.NextStep(a) == b && field.Source(a) == 0);
grid.Prepare();
grid.Save("grüße.waystar");
Check(Grid.Load("grüße.waystar").FindPath(b, a).Cost == 3);
Check(Grid.FromBytes("S.G"u8, new ReadOptions().Format("ascii")).Goals()[0] == new Cell(2, 0));

Check(Fails(ErrorKind.OutOfBounds, () => grid.FindPath(a, (9, 9))));
Check(Fails(ErrorKind.InvalidInput, () => Grid.FromCosts(2, 2, new double[3])));
Check(Fails(ErrorKind.TooLarge, () => Grid.FromCosts(-1, -1, new double[1])));
Check(Fails(ErrorKind.UnpricedTerrain, () => grid.Set(a, -1)));
Check(Fails(ErrorKind.Io, () => Grid.Load("missing.map")));
Check(Fails(ErrorKind.Outdated, () => field.Resume(new Grid(2, 2))));
grid.Dispose();
try { Check(grid.Width < 0); }
catch (ObjectDisposedException) { }

var volume = new Volume(3, 3, 3);
volume.SetRules(new Rules().Moves(6));
Check(volume.FindPath((0, 0, 0), (2, 2, 2)) is { Cost: 6 } climb && climb.Path[^1] == volume.Size with { X = 2, Y = 2, Z = 2 });
var graph = Graph.FromArcs(3, new[] { 0, 1, 0 }, new[] { 1, 2, 2 }, new[] { 1.0, 2, 5 });
Check(graph.FindPath(0, 2).Path.SequenceEqual(new[] { 0, 1, 2 }) && graph.NodeName(2) == "2");
Check(graph.FindPath(0, 2, new Options().AvoidArcs(new[] { 1 })).Arcs[0] == 2);

const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
static string Names(MemberInfo member) => member is MethodBase call ? $" {string.Join(", ", call.GetParameters().Select(it => it.Name))}" : "";
var names = typeof(Grid).Assembly.GetExportedTypes()
    .SelectMany(type => type.GetMembers(Own).Where(member => member is not PropertyInfo).Select(member => $"{type.Name}: {member}{Names(member)}"))
    .Select(line => line.Replace("System.", "").Replace("Waystar.", "").TrimEnd())
    .OrderBy(line => line, StringComparer.Ordinal);
if (Environment.GetEnvironmentVariable("WAYSTAR_UPDATE") != null) File.WriteAllLines(args[0], names);
Check(File.ReadAllLines(args[0]).SequenceEqual(names));
Console.WriteLine("C#: all passed");
