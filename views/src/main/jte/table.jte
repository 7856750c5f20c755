@import io.skewbench.views.document.Block
@param Block.Table table
<div class="scrolls" tabindex="0">
  <table>
    <thead>
      <tr>
        @for(String name : table.header())
          <th scope="col">${name}</th>
        @endfor
      </tr>
    </thead>
    <tbody>
      @for(var row : table.rows())
        <tr>
          <th scope="row">${row.get(0)}</th>
          @for(String cell : row.subList(1, row.size()))
            <td>${cell}</td>
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
</div>
