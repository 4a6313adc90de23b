using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>A search on a grid that runs a little at a time, and follows edits.</summary>
public sealed class SlicedSearch : IDisposable
{
    internal readonly waystar_sliced_search Handle;

    internal SlicedSearch(waystar_sliced_search handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    /// <summary>Searches on, and gives null until it has ended.</summary>
    public Result<Cell>? Resume(Grid grid, ulong expansions, Result<Cell>? into = null)
    {
        Check(waystar_sliced_search_resume(Handle, grid.Handle, expansions, out var result));
        return result == IntPtr.Zero ? null : Result<Cell>.Take(result, into);
    }

    public Cell[] BestPath()
    {
        Check(waystar_sliced_search_best_path(Handle, out var cells));
        return TakeCells(cells);
    }
}

/// <summary>The cost of every cell of a grid, from or to the nearest of some points.</summary>
public sealed class Field : IDisposable
{
    internal readonly waystar_field Handle;

    internal Field(waystar_field handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    /// <summary>Builds it, or repairs it after edits, and tells whether it is complete.</summary>
    public bool Resume(Grid grid, ulong expansions = ulong.MaxValue)
    {
        Check(waystar_field_resume(Handle, grid.Handle, expansions, out var isComplete));
        return isComplete;
    }

    public double Cost(Cell at) => waystar_field_cost(Handle, at);

    /// <summary>The next step towards the points, or the place itself where there is none.</summary>
    public Cell NextStep(Cell at) => waystar_field_next_step(Handle, at);

    public int? Source(Cell at) => waystar_field_source(Handle, at) is >= 0 and var source ? (int)source : null;

    public Cell[] Steps(Grid grid, Cell at)
    {
        Check(waystar_field_steps(Handle, grid.Handle, at, out var cells));
        return TakeCells(cells);
    }

    public void Costs(Grid grid, Span<double> costs) =>
        Check(waystar_field_costs(Handle, grid.Handle, ref First(costs), (nuint)costs.Length));
}

/// <summary>A search in a volume that runs a little at a time.</summary>
public sealed class VolumeSearch : IDisposable
{
    internal readonly waystar_volume_search Handle;

    internal VolumeSearch(waystar_volume_search handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    /// <summary>Searches on, and gives null until it has ended.</summary>
    public Result<Voxel>? Resume(Volume volume, ulong expansions, Result<Voxel>? into = null)
    {
        Check(waystar_volume_search_resume(Handle, volume.Handle, expansions, out var result));
        return result == IntPtr.Zero ? null : Result<Voxel>.Take(result, into);
    }
}

/// <summary>The cost of every voxel, from or to the nearest of some points.</summary>
public sealed class VolumeField : IDisposable
{
    internal readonly waystar_volume_field Handle;

    internal VolumeField(waystar_volume_field handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    /// <summary>Builds it, or repairs it after edits, and tells whether it is complete.</summary>
    public bool Resume(Volume volume, ulong expansions = ulong.MaxValue)
    {
        Check(waystar_volume_field_resume(Handle, volume.Handle, expansions, out var isComplete));
        return isComplete;
    }

    public double Cost(Voxel at) => waystar_volume_field_cost(Handle, at);

    /// <summary>The next step towards the points, or the place itself where there is none.</summary>
    public Voxel NextStep(Voxel at) => waystar_volume_field_next_step(Handle, at);
}
