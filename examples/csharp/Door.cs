using System;
using Waystar;

const double Wall = double.PositiveInfinity;
using var grid = Grid.FromCosts(3, 2, new[] { 1, Wall, 1, 1, 3, 1 });
var result = grid.FindPath((0, 0), (2, 0));
Console.WriteLine($"{result.Path.Length} cells cost {result.Cost}"); // 5 cells cost 6

grid.Set((1, 0), 1); // a door opens
grid.FindPath((0, 0), (2, 0), into: result); // no garbage
Console.WriteLine($"{result.Path.Length} cells cost {result.Cost}"); // 3 cells cost 2
