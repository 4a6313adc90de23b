using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>A flat map of squares or hexagons. Threads may query it at once, but none while another changes it.</summary>
public sealed partial class Grid : IDisposable
{
    internal readonly waystar_grid Handle;

    internal Grid(waystar_grid handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    /// <summary>All floor.</summary>
    public Grid(int width, int height) => Check(waystar_grid_new((uint)width, (uint)height, out Handle));

    /// <summary>From what it costs to enter each cell, row after row. Infinity is a wall.</summary>
    public static Grid FromCosts(int width, int height, ReadOnlySpan<double> costs)
    {
        Check(waystar_grid_from_costs((uint)width, (uint)height, Exactly(costs, (double)width * height, nameof(costs)), out var grid));
        return new(grid);
    }

    public static Grid FromOccupancy(int width, int height, ReadOnlySpan<sbyte> values)
    {
        Check(waystar_grid_from_occupancy((uint)width, (uint)height, Exactly(values, (double)width * height, nameof(values)), out var grid));
        return new(grid);
    }

    public static Grid Load(string path, ReadOptions? options = null)
    {
        Check(waystar_grid_load(path, Of(options), out var grid));
        return new(grid);
    }

    public static Grid FromBytes(ReadOnlySpan<byte> bytes, ReadOptions? options = null)
    {
        Check(waystar_grid_from_bytes(First(bytes), Count(bytes), Of(options), out var grid));
        return new(grid);
    }

    public void Save(string path) =>
        Check(waystar_grid_save(Handle, path));

    public Grid Copy()
    {
        Check(waystar_grid_copy(Handle, out var copy));
        return new(copy);
    }

    public int Width => (int)waystar_grid_width(Handle);

    public int Height => (int)waystar_grid_height(Handle);

    public Cell? Start()
    {
        Check(waystar_grid_start(Handle, out var cells));
        return TakeCells(cells) is { Length: 1 } start ? start[0] : null;
    }

    public Cell[] Goals()
    {
        Check(waystar_grid_goals(Handle, out var cells));
        return TakeCells(cells);
    }

    /// <summary>A copy of the grid's own rules.</summary>
    public Rules GetRules()
    {
        Check(waystar_grid_rules(Handle, out var rules));
        return new(rules);
    }

    public void SetRules(Rules rules) =>
        Check(waystar_grid_set_rules(Handle, Of(rules)));

    public double Cost(Cell cell, Rules? rules = null)
    {
        Check(waystar_grid_cost(Handle, cell.X, cell.Y, Of(rules), out var cost));
        return cost;
    }

    public void Set(Cell cell, double cost) =>
        Check(waystar_grid_set(Handle, cell.X, cell.Y, cost));

    public void Fill(Cell corner, Cell opposite, double cost) =>
        Check(waystar_grid_fill(Handle, corner, opposite, cost));

    public void Fill(Cell corner, Cell opposite, string terrain) =>
        Check(waystar_grid_fill_terrain(Handle, corner, opposite, terrain));

    public void SetMany(ReadOnlySpan<Cell> cells, ReadOnlySpan<double> costs) =>
        Check(waystar_grid_set_many(Handle, First(cells), Exactly(costs, cells.Length, nameof(costs)), Count(cells)));

    public void SetOccupancy(ReadOnlySpan<Cell> cells, ReadOnlySpan<sbyte> values) =>
        Check(waystar_grid_set_occupancy(Handle, First(cells), Exactly(values, cells.Length, nameof(values)), Count(cells)));

    public void WarmUp(uint queries, Options? options = null) =>
        Check(waystar_grid_warm_up(Handle, queries, Of(options)));

    public void ReleaseRules(Rules rules) =>
        Check(waystar_grid_release_rules(Handle, Of(rules)));

    public void Prepare(ulong budget = 0, bool anyAngle = false) =>
        Check(waystar_grid_prepare(Handle, budget, anyAngle));

    public void SetHex(Hex? layout) =>
        Check(waystar_grid_set_hex(Handle, NameOf(layout)));

    public void SetWrap(Wrap? axes) =>
        Check(waystar_grid_set_wrap(Handle, NameOf(axes)));

    public void AddLink(Cell from, Cell to, double cost, bool oneWay = false, string? kind = null) =>
        Check(waystar_grid_add_link(Handle, from, to, cost, oneWay, kind));

    public void RemoveLinks(Cell one, Cell other) =>
        Check(waystar_grid_remove_links(Handle, one, other));

    public void AddBarrier(Cell one, Cell other) =>
        Check(waystar_grid_add_barrier(Handle, one, other));

    public void AddOneWay(Cell from, Cell to) =>
        Check(waystar_grid_add_one_way(Handle, from, to));

    public void RemoveBarrier(Cell one, Cell other) =>
        Check(waystar_grid_remove_barrier(Handle, one, other));

    public void SetExits(ReadOnlySpan<byte> exits) =>
        Check(waystar_grid_set_exits(Handle, First(exits), Count(exits)));

    public void SetElevation(ReadOnlySpan<double> heights) =>
        Check(waystar_grid_set_elevation(Handle, First(heights), Count(heights)));

    public void SetElevationAt(Cell cell, double height) =>
        Check(waystar_grid_set_elevation_at(Handle, cell, height));

    public void SetCellSize(double width, double height) =>
        Check(waystar_grid_set_cell_size(Handle, width, height));

    public void SetFrame(double cellSize, Point origin, double yaw = 0) =>
        Check(waystar_grid_set_frame(Handle, cellSize, origin, yaw));

    public Cell ToCell(Point place)
    {
        Check(waystar_grid_to_cell(Handle, place, out var cell));
        return cell;
    }

    public Point ToWorld(Point point)
    {
        Check(waystar_grid_to_world(Handle, point, out var place));
        return place;
    }
}
